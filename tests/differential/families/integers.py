"""Claims that depend on a variable being an integer."""

from itertools import product

from claim import Truth
from comparison import Comparison, at_all_cases, nearly_equal
from expressions import Level, Scope, digits, margin

from . import family


def somewhere(rng):
    return rng.choice([-1, 1]) * rng.randrange(10 ** rng.choice([1, 2, 4, digits(rng)]))


@family
def integer_bounded(rng):
    scope, ranges = Scope(rng), []
    for name in "nm"[: rng.randint(1, 2)]:
        low = rng.randint(-6, 6)
        high = low + rng.randint(0, 4)
        bounds = [
            f"{low} <= {name} <= {high}",
            f"{low - 1} < {name} < {high + 1}",
            f"{low - 1} + {margin(rng)} <= {name} <= {high + 1} - {margin(rng)}",
        ]
        scope.add(name, low, [rng.choice(bounds)], integer=True)
        ranges.append(range(low, high + 1))
    cases = [dict(zip(scope.integers, values, strict=True)) for values in product(*ranges)]
    return at_all_cases(scope, scope.fill("A + F*X", depth=2), cases)


@family
def integer_unbounded(rng):
    c = somewhere(rng)
    scope = Scope(rng, Level.POLYNOMIAL).add("n", c, integer=True)
    here, after = {"n": c}, {"n": c + 1}
    match rng.randrange(5):
        case 0:  # Negative only between two integers.
            left = scope.fill("(n - C)*(n - C - 1)", C=c)
            return Comparison(scope, left, "0", {0: here, 1: {"n": c + 2}})
        case 1:  # Negative at one integer.
            left = scope.fill("(n - C)^2", C=c)
            return Comparison(scope, left, margin(rng), {-1: here, 1: after})
        case 2:  # No integer lies between c and c + 1.
            scope.given.append(f"n > {c}")
            return Comparison(scope, "n", str(c + 1), {0: after, 1: {"n": c + 2}})
        case 3:
            scope.given.append(scope.fill("C + M <= n < C + 1", C=c))
            return scope.claim(scope.fill("A < B"), Truth.CONTRADICTORY, None)
    identity = rng.choice(["cos(pi*n) = (-1)^n", "sin(K*pi*n) = 0", "((-1)^n)^2 = 1"])
    return nearly_equal(scope, *scope.fill(*identity.split(" = ")))


@family
def integer_equation(rng):
    n, m = (rng.randint(2, 10 ** rng.randint(1, 3)) for _ in range(2))
    scope = Scope(rng).add("n", n, ["n >= 2"], integer=True).add("m", m, ["m >= 2"], integer=True)
    a, b, k = (rng.randint(2, 9) for _ in range(3))
    if rng.random() < 0.3:
        return scope.claim(f"n*m != {n * m}", Truth.FALSE, scope.point)
    # The left side is a multiple of k.
    remainder = rng.choice([0, rng.randrange(1, k)])
    holds = f"{k * a}*n - {k * b}*m != {k * (a * n - b * m) + remainder}"
    return scope.claim(holds, Truth.TRUE if remainder else Truth.FALSE, scope.point)
