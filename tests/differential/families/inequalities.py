"""Inequalities at, just inside and just past their best constants."""

from fractions import Fraction

from comparison import Comparison
from expressions import Level, Scope, constant, free_scope, margin
from polynomials import expand

from . import family

# By level. Each left side is positive, and equals the right side at the planted point.
ATTAINED = [
    [
        "P^2 + (P + U)^2 >= 2*P*(P + U)",
        "D + U^2 + V^2 >= D + U*V",
        "(D^2 + E^2)*((D + U)^2 + (E + V)^2) + 1 >= (D*(D + U) + E*(E + V))^2 + 1",
        "W^K >= 1 + K*(W - 1)",
    ],
    ["W + 1/W >= 2", "1/4 >= W/(1 + W)^2"],
    [
        "(1 + W)/2 >= sqrt(W)",
        "sqrt(2)*sqrt(1 + W^2) >= 1 + W",
        "abs(D + U) + abs(E + V) + 1 >= abs(D + E + U + V) + 1",
    ],
    [
        "exp(U) >= 1 + U",
        "W >= 1 + log(W)",
        "exp(U) + exp(-U) >= 2 + U^2",
        "1 + U^2/2 >= 2 - cos(U)",
        "D + abs(U) >= D + abs(sin(U))",
        "D + U^2 >= D + U*tanh(U)",
        "exp(-1) >= W*exp(-W)",
    ],
]
# For T > 0, each left side is below its limit at infinity, and above 1 - 2/T times it.
APPROACHED = [
    "T/(1 + T) < 1",
    "T^2/(1 + T + T^2) < 1",
    "sqrt(T^2 + T) - T < 1/2",
    "T/sqrt(1 + T^2) < 1",
    "tanh(T) < 1",
    "atan(T) < pi/2",
    "T*log(1 + 1/T) < 1",
    "T*sin(1/T) < 1",
    "(1 + 1/T)^T < exp(1)",
    "1 - exp(-T) < 1",
]
# By level. Each is strictly increasing for T > 0.
INCREASING = [
    ["D*T + F", "T^K + D*T"],
    ["-D/T", "T/(D + T)"],
    ["sqrt(T)", "T^(1/3)"],
    ["log(T)", "exp(T)", "atan(T)", "-log(1/T)", "T + sin(T)", "tanh(T)"],
]


def around_best(scope, larger, smaller):
    """Takes larger > 0 and larger >= smaller, with equality at the planted point."""
    factor, taken, possible = scope.rng.choice(
        [("L", 0, (1,)), ("(1 + M)*L", 1, ()), ("(1 - M)*L", -1, (0, 1))]
    )
    return Comparison(scope, scope.fill(factor, L=larger), smaller, {taken: scope.point}, possible)


@family
def best_constant(rng):
    scope = free_scope(rng, rng.choice(list(Level)))
    return around_best(scope, *scope.fill(*scope.choose(ATTAINED).split(" >= "), depth=0))


@family
def sum_of_squares(rng):
    scope = free_scope(rng, Level.POLYNOMIAL)
    squares = [scope.fill(rng.choice(["D*U^2", "(U + V)^2", "(U + X*V)^2"])) for _ in range(2)]
    least = scope.fill("D")
    return around_best(scope, expand(" + ".join([*squares, least])), least)


@family
def best_constant_in_the_limit(rng):
    gap = margin(rng)
    far = int(10 / Fraction(gap))
    name, argument, value = rng.choice([("x", "x", far), ("x", "1/x", f"1/{far}"), ("n", "n", far)])
    scope = Scope(rng).add(name, value, [f"{name} > 0"], integer=name == "n")
    left, limit = scope.fill(*rng.choice(APPROACHED).split(" < "), T=argument)
    factor, taken, possible = rng.choice(
        [("D*R", -1, ()), ("D*(1 + M)*R", -1, ()), ("D*(1 - M)*R", 1, (-1, 0))]
    )
    sides = scope.fill("D*L", factor, L=left, R=limit, M=gap)
    return Comparison(scope, *sides, {taken: scope.point}, possible)


@family
def end_of_range(rng):
    """An increasing function on a range, against its value at or near the upper end."""
    end, gap = abs(constant(rng)), Fraction(margin(rng))
    closed = rng.random() < 0.5
    scope = Scope(rng).add("x", end / 2, [f"0 < x {'<=' if closed else '<'} {end}"])
    at = rng.choice([end, end * (1 + gap), end * (1 - gap)])
    taken = {-1: {"x": min(at, end) / 2}}
    if at < end or (at == end and closed):
        taken[0] = {"x": at}
    if at < end:
        taken[1] = {"x": (at + end) / 2}
    function = scope.choose(INCREASING)
    sides = scope.fill(function.replace("T", "x"), function, T=at)
    return Comparison(scope, *sides, taken)
