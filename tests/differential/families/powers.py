"""Negative bases, base 0, and bases near 1 with huge exponents."""

from comparison import Comparison, at_all_cases, nearly_equal
from expressions import Level, Scope, digits
from oracle.evaluate import sign_at

from . import family, slow_family
from .constants import close_constants
from .inequalities import sum_of_squares

EVEN = ["2*N", "N*(N + 1)", "N^2 - N", "N^3 + N", "2*K*N^2"]


@family
def negative_base(rng):
    scope = Scope(rng, Level.POLYNOMIAL).add_free("x")
    offset = rng.randint(-9, 9)
    match rng.randrange(4):
        case 0:
            base, even = "1", f"{rng.choice([2, 6, 10])}^{digits(rng)}"
        case 1:
            places = digits(rng)
            base, even = f"1 + 1e-{places}", f"1e{places}"
        case 2:
            base, even = scope.fill("P"), str(2 * rng.randint(-3, 3))
        case _:
            scope.add_free("n", integer=True)
            base, even = rng.choice(["1", "1", "2", "1/3"]), scope.fill(rng.choice(EVEN), N="n")
    power, size = scope.fill("(-B)^(N + C)", "B^(N + C)", B=base, N=even, C=offset)
    if rng.random() < 0.5:
        return Comparison(scope, power, "0", {-1 if offset % 2 else 1: scope.point})
    return nearly_equal(scope, power, f"-{size}" if offset % 2 else size)


@family
def base_zero(rng):
    source = rng.choice([close_constants, sum_of_squares])(rng)
    return source.mapped(
        *rng.choice(
            [
                ("0^abs(L - R)", "1/2", (-1, 1, -1)),
                ("0^((L - R)^2)", "1", (-1, 0, -1)),
                ("0^max(L - R, 0)", "0", (1, 1, 0)),
                ("(L - R)^0", "1", (0, 0, 0)),
                ("abs(L - R)^M", "0", (1, 0, 1)),
                ("(L - R)^(2*K - 1)", "0", (-1, 0, 1)),
            ]
        )
    )


@slow_family
def base_near_one(rng):
    scope = Scope(rng).add_free("x" * rng.randint(0, 1))
    places = digits(rng) + 3
    base, exponent = f"1 {rng.choice('+-')} 1e-{places}", f"1e{places + rng.randint(-2, 3)}"
    power = scope.fill("B^(K*N)", B=base, N=exponent)
    if rng.random() < 0.5:
        return at_all_cases(scope, power, [scope.point])
    bound = f"1e{rng.randint(-400, 400)}"
    return Comparison(scope, power, bound, {sign_at(f"{power} - {bound}", {}): scope.point})


@slow_family
def growing_exponent(rng):
    """For n >= 1: 2 <= (1 + 1/n)^n < e < (1 + 1/n)^(n + 1), and 2^n > n."""
    first = rng.choice([1, rng.randint(2, 50), 10 ** digits(rng)])
    bounds = rng.choice([f"n >= {first}", f"{first} <= n <= {first + rng.randint(0, 9)}"])
    scope = Scope(rng).add("n", first, [bounds], integer=True)
    larger, smaller = rng.choice(
        [
            ("(1 + 1/n)^(n^2)", "n"),
            ("(1 + 1/n)^(K*n)", "2^K - D"),
            ("(1 + 1/n)^(K*n + K)", "exp(K)"),
            ("exp(D)", "(1 + D/n)^n"),
            ("exp(-K)", "(1 - 1/n)^(K*n)"),
            ("(1 + D/n)^(n + 1)", "1 + D"),
            ("1 + exp(-D*n)", "1"),
        ]
    )
    return Comparison(scope, *scope.fill(larger, smaller), {1: scope.point})
