"""Two sides whose order is known, and the claims that follow from it."""

from dataclasses import dataclass

from claim import Truth, substitute
from expressions import Scope, digits
from oracle.evaluate import approximate, sign_at
from oracle.syntax import RELATIONS

OPPOSITE = {"<": ">=", "<=": ">", "=": "!=", ">=": "<", ">": "<=", "!=": "="}
# By level: what can be done to both sides without changing their order.
INCREASING = [
    ["Z + A", "P*Z", "S*Z", "Z + S"],
    ["Z/P"],
    ["Z + sqrt(D)"],
    ["atan(Z)", "tanh(Z)"],
]
# Conditions that are equivalent to `L ~ R`, where `!~` is the opposite relation.
PHRASES = [
    *["L ~ R"] * 12,
    "not L !~ R",
    "P > 0 => L ~ R",
    "L !~ R => P < 0",
    "A^2 < 0 or L ~ R",
    "L ~ R and P > 0",
    "L ~ R <=> P > 0",
]


@dataclass
class Comparison:
    """Both sides are defined under the hypotheses of the scope."""

    scope: Scope
    left: str
    right: str
    # The signs that left - right certainly takes, each with a case (None if it has no formula).
    taken: dict
    # Any other signs that it might take.
    possible: tuple = ()

    @property
    def signs(self):
        return {*self.taken, *self.possible}

    def mapped(self, left, right, signs):
        """New sides in L and R, which have signs[0], [1] or [2] where L <, = or > R."""
        sides = self.scope.fill(left, right, L=self.left, R=self.right)
        taken = {signs[sign + 1]: case for sign, case in self.taken.items()}
        return Comparison(self.scope, *sides, taken, tuple(signs[s + 1] for s in self.possible))

    def disguised(self):
        match self.scope.rng.randrange(8):
            case 0 | 1:
                step = self.scope.choose(INCREASING)
                return self.mapped(step.replace("Z", "L"), step.replace("Z", "R"), (-1, 0, 1))
            case 2:
                return self.mapped("L - R", "0", (-1, 0, 1))
            case 3:
                return self.mapped("R", "L", (1, 0, -1))
        return self

    def claim(self):
        """A true or a false claim, with equal chances. A false one fails at few of the signs."""
        rng = self.scope.rng
        true = [name for name, signs in RELATIONS.items() if self.signs <= signs]
        false = [name for name, signs in RELATIONS.items() if self.taken.keys() - signs]
        if true and rng.random() < 0.5:
            relation, truth, sign = rng.choice(true), Truth.TRUE, rng.choice(list(self.taken))
        else:
            weights = [len(RELATIONS[name] & self.signs) ** 2 + 0.5 for name in false]
            relation, truth = rng.choices(false, weights)[0], Truth.FALSE
            sign = rng.choice(sorted(self.taken.keys() - RELATIONS[relation]))
        phrase = rng.choice(PHRASES).replace("!~", OPPOSITE[relation]).replace("~", relation)
        holds = self.scope.fill(phrase, depth=0, L=self.left, R=self.right)
        return self.scope.claim(holds, truth, self.taken[sign])


def equal(scope, left, right):
    return Comparison(scope, left, right, {0: scope.point})


def nearly_equal(scope, left, right):
    """Takes sides that are equal under the hypotheses, and mostly moves one by a margin."""
    rng, point = scope.rng, scope.point
    if rng.random() < 0.35:
        return equal(scope, left, right)
    shapes = [("M", {1: point}), ("M*P", {1: point})]
    holes = {}
    if scope.free:
        x = rng.choice(scope.free)
        holes = {"X": x, "C": point[x]}
        below, above = point | {x: point[x] - 1}, point | {x: point[x] + 1}
        shapes.append(("M*(X - C)^2", {0: point, 1: above}))
        shapes.append(("M*(X - C)", {-1: below, 0: point, 1: above}))
    shape, taken = rng.choice(shapes)
    operator, direction = rng.choice([("+", 1), ("-", -1)])
    left = scope.fill(f"L {operator} {shape}", L=left, **holes)
    return Comparison(scope, left, right, {direction * s: case for s, case in taken.items()})


def at_all_cases(scope, formula, cases):
    """Takes all the cases there are. Compares a formula with a decimal near its extreme value."""
    rng = scope.rng
    rough = [float(approximate(formula, scope.define | case, 17)) for case in cases]
    extreme = cases[rough.index(rng.choice([min, max])(rough))]
    bound = approximate(formula, scope.define | extreme, digits(rng))
    gap = substitute("L - R", {"L": formula, "R": bound})
    taken = {sign_at(gap, scope.define | case): case for case in cases}
    return Comparison(scope, formula, bound, taken)
