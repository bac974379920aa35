"""Sums and recursions, against their closed forms."""

from comparison import nearly_equal
from expressions import Level, Scope

from . import family, slow_family

# Terms in the index J, defined for J >= 0.
TERMS = ["F*J^2 + G*J", "X*J^3", "X/(J + D)", "F^J", "(J + X)^2", "(-1)^J*J"]


def counting_scope(rng):
    scope = Scope(rng, Level.POLYNOMIAL).add_free("x")
    last = rng.randint(1, 6)
    bounds = "n >= 0" if rng.random() < 0.1 else f"0 <= n <= {last}"
    return scope.add("n", rng.randint(0, last), [bounds], integer=True)


@family
def telescoping_sum(rng):
    scope = counting_scope(rng)
    term = rng.choice(TERMS)
    at = [term.replace("J", index) for index in ("(k + 1)", "k", "n", "0")]
    sides = scope.fill("sum(k, 0, n - 1, {} - ({}))".format(*at), "{2} - ({3})".format(*at), X="x")
    return nearly_equal(scope, *sides)


@slow_family
def linear_recursion(rng):
    scope = counting_scope(rng)
    body, closed = scope.fill(
        "if(k = 0, A, F*r(k - 1) + (1 - F)*G)", "F^n*(A - G) + G", A=rng.choice(["x", "x^2", "1"])
    )
    scope.define["r(k)"] = body
    return nearly_equal(scope, "r(n)", closed)
