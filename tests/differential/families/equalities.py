"""Equalities among the hypotheses, whose solutions are all known."""

from itertools import product

from claim import Truth, substitute
from comparison import Comparison, at_all_cases, nearly_equal
from expressions import Level, Scope, digits
from oracle.evaluate import approximate, sign_at
from polynomials import expand

from . import family, slow_family

# Polynomials in T, with all their real roots.
ROOTS = [
    ("T^2 - D", ["sqrt(D)", "-sqrt(D)"]),
    ("T^3 - D", ["D^(1/3)"]),
    ("(T - F)^2", ["F"]),
    ("(T - F)*(T - G)", ["F", "G"]),
    ("(T - F)^2 - D", ["F + sqrt(D)", "F - sqrt(D)"]),
]
HARD_ROOTS = [
    ("T^2 - D*S^3", ["sqrt(D*S^3)", "-sqrt(D*S^3)"]),
    ("(T - F)^2 - M", ["F + sqrt(M)", "F - sqrt(M)"]),
    ("(T^2 - D)^2", ["sqrt(D)", "-sqrt(D)"]),
    ("(T - F)^2*(T - G)", ["F", "G"]),
    ("(T - F)*((T - G)^2 + M)", ["F"]),
]
# Each is strictly increasing, and takes all real values.
ONTO = ["K*x - cos(x)", "x + sin(x)", "D*x + exp(x)", "x^3 + atan(x)", "D*x + tanh(x)"]
# Each is positive, except that it is 0 at U = 0.
TOUCHING = [
    "exp(U) - 1 - U",
    "U^2 + K - K*cos(2*pi*U)",
    "cos(U) - 1 + U^2/2",
    "log(1 + U^2)",
    "U*atan(U)",
    "sqrt(1 + U^2) - 1",
    "U^2",
]


@slow_family
def equality_pin(rng):
    scope = Scope(rng).add_free("x")
    values = {}
    for name in "yz"[: rng.randint(1, 2)]:
        value = scope.fill(rng.choice(["A", "A", "A + F*X", "exp(X)"]))
        pin = rng.choice(["Y = Z", "Z = Y", "F*Y + G = F*Z + G", "S*(Y - Z) = 0"])
        scope.add(name, value, [scope.fill(pin, Y=name, Z=value)])
        values[name] = substitute(value, values)
    left = scope.fill("A + F*Y", Y=name)
    return nearly_equal(scope, left, substitute(left, values))


def polynomial_with_roots(scope, table, unknown):
    polynomial, roots = scope.rng.choice(table)
    polynomial, *roots = scope.fill(polynomial, *roots, T=unknown)
    return polynomial, roots


@family
def equality_algebraic(rng):
    scope = Scope(rng)
    polynomial, roots = polynomial_with_roots(scope, ROOTS + HARD_ROOTS, "x")
    if rng.random() < 0.5:
        polynomial = expand(polynomial)
    relation = rng.choice(["Z = 0", "Z = 0", "0 <= Z <= 0", "abs(Z) <= 0"])
    scope.add("x", roots[0], [scope.fill(relation, Z=polynomial)])
    formula = rng.choice(["x", scope.fill("F*x + G"), scope.fill("x*(x + F)")])
    return at_all_cases(scope, formula, [{"x": root} for root in roots])


@family
def equality_system(rng):
    """An equation in x and one in y - c*x, mixed."""
    scope = Scope(rng)
    slope = rng.randint(-2, 2)
    first, xs = polynomial_with_roots(scope, ROOTS, "x")
    second, offsets = polynomial_with_roots(scope, ROOTS, f"y - ({slope})*x")
    equations = [first, scope.fill("Y + F*Z", Y=second, Z=first)]
    cases = [{"x": x, "y": f"{offset} + ({slope})*x"} for x, offset in product(xs, offsets)]
    scope.add("x", cases[0]["x"]).add("y", cases[0]["y"])
    scope.given += [f"{expand(equation)} = 0" for equation in rng.sample(equations, 2)]
    return at_all_cases(scope, scope.fill("A + F*y"), cases)


@slow_family
def equality_transcendental(rng):
    """The one root of f(x) = c is above t exactly if f(t) < c."""
    scope = Scope(rng, Level.POLYNOMIAL)
    if rng.random() < 0.3:
        function, level = scope.fill("N*x - cos(x)", N=(slope := rng.randint(1, 9))), "0"
        near, places = "1", digits(rng)
        for _ in range(10):
            near = approximate(f"x - ({function})/({slope} + sin(x))", {"x": near}, places)
    else:
        function, near = scope.fill(rng.choice(ONTO), "F")
        level = approximate(function, {"x": near}, digits(rng))
    scope.add("x", None, [f"{function} = {level}"])
    return Comparison(scope, "x", near, {sign_at(f"{level} - ({function})", {"x": near}): None})


@slow_family
def equality_double_root(rng):
    scope = Scope(rng).add_free("x")
    touching = scope.fill(rng.choice(TOUCHING))
    scope.free.clear()
    if rng.random() < 0.3:
        scope.given.append(scope.fill(rng.choice(["Z = -M", "Z + M <= 0", "Z < 0"]), Z=touching))
        return scope.claim(scope.fill("A < B"), Truth.CONTRADICTORY, None)
    scope.given.append(f"{touching} {rng.choice(['=', '<='])} 0")
    left = scope.fill("A + F*x")
    return nearly_equal(scope, left, substitute(left, scope.point))
