"""Polynomial systems with a planted rational solution."""

from claim import Truth
from expressions import Level, Scope, constant, positive_constant
from oracle.evaluate import FEW_DIGITS, evaluate

from . import family


def through_point(scope, formula, relation):
    return f"{formula} {relation} {evaluate(formula, scope.point, FEW_DIGITS)}"


def excluding_point(scope, formula):
    """A false claim, with the point's equation as its negated conclusion or as a hypothesis."""
    if scope.rng.random() < 0.7:
        return scope.claim(through_point(scope, formula, "!="), Truth.FALSE, scope.point)
    scope.given.append(through_point(scope, formula, "="))
    return scope.claim(through_point(scope, scope.fill("X"), "!="), Truth.FALSE, scope.point)


@family
def twin_roots(rng):
    """p and q solve one quadratic. Z3 4.8.12 can miss p = -q, in some orders of the variables."""
    scope = Scope(rng, Level.POLYNOMIAL)
    m, v, p, q = rng.sample("abmpquvw", 4)
    root = rng.choice([1, constant(rng)])
    scope.add(m, positive_constant(rng), [f"{m} > 0"]).add(v, rng.choice([0, constant(rng)]))
    scope.add(p, root).add(q, -root)
    weight = rng.choice([1, positive_constant(rng)])
    offset = root**2 - weight * scope.point[v] ** 2
    scope.given += [f"{offset} + {weight}*{v}^2 - {name}^2 = 0" for name in (p, q)]
    rng.shuffle(scope.given)
    difference = scope.fill(f"F*{m}*{q} - F*{m}*{p}", F=rng.choice([1, constant(rng)]))
    if rng.random() < 0.75:
        return excluding_point(scope, difference)
    scope.given.append(f"{p}*{q} > 0")
    holds = scope.fill(f"{difference} != F")
    return scope.claim(holds, Truth.TRUE, scope.point | {q: root})


@family
def planted_solution(rng):
    scope = Scope(rng, Level.POLYNOMIAL).add_free("xyz"[: rng.randint(2, 3)])

    def quadratic():
        return scope.fill(rng.choice(["A*B + F*X", "A^2 + F*X", "A + F*X"]), depth=0)

    for _ in range(rng.randint(1, 2)):
        scope.given.append(through_point(scope, quadratic(), rng.choice(["=", "=", "<=", ">="])))
    return excluding_point(scope, quadratic())
