"""Branches and domains that turn on a tie, or on a tiny difference."""

from claim import Truth
from oracle.syntax import RELATIONS

from . import family
from .constants import close_constants
from .identities import identity_polynomial, identity_root
from .inequalities import end_of_range, sum_of_squares
from .powers import base_near_one, negative_base

SOURCES = [
    *[close_constants] * 4,
    base_near_one,
    negative_base,
    identity_polynomial,
    identity_root,
    end_of_range,
    sum_of_squares,
]
KINKS = [
    ("abs(L - R)", "L - R", (1, 0, 0)),
    ("abs(L - R)", "0", (1, 0, 1)),
    ("max(L, R)", "R", (0, 0, 1)),
    ("min(L, R)", "L", (0, 0, -1)),
    ("max(L, R)", "min(L, R)", (1, 0, 1)),
    ("max(L - R, 0, -P)/M", "0", (0, 0, 1)),
]
# Each holds wherever it is defined, and is undefined at exactly these signs of T.
PARTIAL = [
    ("sqrt(T) >= 0", {-1}),
    ("sqrt(T)^2 = T", {-1}),
    ("if(sqrt(T) < 1, A^2, P) >= 0", {-1}),
    ("min(sqrt(T), -D) < 0", {-1}),
    ("T^(1/K) >= 0", {-1}),
    ("0^T >= 0", {-1}),
    ("T/T = 1", {0}),
    ("0/T + P > 0", {0}),
    ("T^-2 > 0", {0}),
    ("(1/T)^0 = 1", {0}),
    ("1/sqrt(T) > 0", {-1, 0}),
    ("log(T) < T", {-1, 0}),
    ("0*log(T) + P > 0", {-1, 0}),
    ("sqrt(-T^2) = 0", {-1, 1}),
    ("(-1)^(K + T/(1 + abs(T))) != 0", {-1, 1}),
    ("sqrt(T) >= 0 or T < 0", {-1}),
    ("T < 0 or sqrt(T) >= 0", set()),
    ("T <= 0 or 1/sqrt(T) > 0", set()),
    ("T < 0 or 1/T > 0", {0}),
    ("T != 0 => T/T = 1", set()),
    ("not (T > 0 and log(T) > T)", set()),
    ("not (T >= 0 and log(T) > T)", {0}),
    ("if(T = 0, 1, T/T) = 1", set()),
]


def source(rng):
    comparison = rng.choice(SOURCES)(rng)
    return comparison.mapped("R", "L", (1, 0, -1)) if rng.random() < 0.5 else comparison


@family
def branch_if(rng):
    relation = rng.choice(list(RELATIONS))
    left, right, then, otherwise = rng.choice(
        [("if(L ~ R, P, -Q)", "0", 1, -1), ("if(L ~ R, A, A + D)", "A", 0, 1)]
    )
    signs = [then if sign in RELATIONS[relation] else otherwise for sign in (-1, 0, 1)]
    return source(rng).mapped(left.replace("~", relation), right, signs)


@family
def branch_kink(rng):
    return source(rng).mapped(*rng.choice(KINKS))


def partial_condition(rng):
    """A scope, a condition that holds wherever it is defined, its truth, and a witness."""
    while True:
        gap = source(rng).mapped("L - R", "0", (-1, 0, 1))
        template, undefined = rng.choice(PARTIAL)
        condition = gap.scope.fill(template, T=gap.left)
        if reached := undefined & gap.taken.keys():
            return gap.scope, condition, Truth.UNDEFINED, gap.taken[min(reached)]
        if not undefined & gap.signs:
            return gap.scope, condition, Truth.TRUE, gap.taken[min(gap.taken)]


@family
def domain_of_conclusion(rng):
    scope, condition, truth, witness = partial_condition(rng)
    return scope.claim(condition, truth, witness)


@family
def domain_of_hypothesis(rng):
    scope, condition, truth, witness = partial_condition(rng)
    scope.given.append(condition)
    if truth is Truth.TRUE and rng.random() < 0.5:
        return scope.claim(scope.fill("P < 0"), Truth.FALSE, witness)
    return scope.claim(scope.fill("P > 0"), truth, witness)
