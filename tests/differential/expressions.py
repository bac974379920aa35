"""Random expressions that are defined everywhere, and whose signs are known by construction.

In a template, each capital letter is a hole. All its uses get the same random filling:

    A, B, C  any expression              P, Q  a positive expression
    U, V     0 at the planted point      W     positive, and 1 at the planted point
    F, G     a constant, not 0           D, E  a positive constant
    K        an integer from 2 to 5      M     a margin, from 0.9 down to 1e-400
    S        a size, 1e-400 to 1e400     X     a variable
"""

from enum import IntEnum
from fractions import Fraction

from claim import NAME, Claim, substitute


class Level(IntEnum):
    """The operations that an expression may use. Each level includes those below it."""

    POLYNOMIAL = 0
    RATIONAL = 1
    ALGEBRAIC = 2
    TRANSCENDENTAL = 3


# Templates by level.
ANY = [
    ["A + B", "A - B", "A*B", "F*A + G", "A^2"],
    ["A/P"],
    ["abs(A)", "min(A, B)", "max(A, B)", "sqrt(P)"],
    ["sin(A)", "cos(A)", "tanh(A)", "atan(A)", "log(P)", "exp(A)"],
]
POSITIVE = [
    ["A^2 + D", "P + D", "D*P"],
    ["D/P"],
    ["sqrt(P)", "abs(A) + D", "max(A, D)"],
    ["exp(A)", "K + sin(A)", "log(1 + P)"],
]
ONE_AT_POINT = [["1 + U^2"], ["1/(1 + U^2)"], ["1 + abs(U)"], ["exp(U)"]]
# Around the precisions and the range of doubles, and of 300 digits.
DIGIT_BANDS = [(1, 6), (7, 20), (21, 120), (121, 299), (300, 330), (331, 400)]


def digits(rng):
    return rng.randint(*rng.choice(DIGIT_BANDS))


def margin(rng):
    return f"{rng.randint(1, 9)}e-{digits(rng)}"


def size(rng):
    return f"1e{rng.choice(['', '-'])}{digits(rng)}"


def positive_constant(rng):
    return Fraction(rng.randint(1, 12), rng.choice([1, 1, 1, 2, 3, 4, 7, 10]))


def constant(rng):
    return rng.choice([-1, 1]) * positive_constant(rng)


class Scope:
    """Variables, hypotheses, and a planted point that meets them."""

    def __init__(self, rng, level=None):
        self.rng = rng
        self.level = rng.choices(list(Level), [4, 2, 2, 1])[0] if level is None else level
        self.reals, self.integers, self.given = [], [], []
        self.point, self.define = {}, {}
        self.positive = []
        # These can move from the planted point by 1 either way, and still meet the hypotheses.
        self.free = []

    def add_free(self, names, integer=False):
        rng = self.rng
        for name in names:
            centre = rng.randint(-6, 6) if integer else rng.choice([0, *[constant(rng)] * 5])
            low, high = centre - rng.randint(2, 5), centre + rng.randint(2, 5)
            above = f"{low} {rng.choice(['<', '<='])} {name}"
            below = f"{rng.choice(['<', '<='])} {high}"
            bounds = rng.choice([[], [above], [f"{name} {below}"], *[[f"{above} {below}"]] * 2])
            if centre > 1 and rng.random() < 0.5:
                bounds.append(f"{name} > 0")
                self.positive.append(name)
            self.add(name, centre, bounds, integer)
            self.free.append(name)
        return self

    def add(self, name, value, given=(), integer=False):
        (self.integers if integer else self.reals).append(name)
        self.point[name] = value
        self.given += given
        return self

    def choose(self, by_level):
        return self.rng.choice([entry for row in by_level[: self.level + 1] for entry in row])

    def fill(self, *templates, depth=1, **holes):
        """Fills the holes that are not given. Gives a formula for each template."""
        for name in NAME.findall(" ".join(templates)):
            if name.isupper() and name not in holes:
                holes[name] = self.draw(name, depth)
        formulas = [substitute(template, holes) for template in templates]
        return formulas if len(formulas) > 1 else formulas[0]

    def draw(self, hole, depth):
        rng = self.rng
        variables = self.reals + self.integers
        deeper = depth > 0 and rng.random() < 0.6
        match hole:
            case "A" | "B" | "C" if deeper:
                return self.fill(self.choose(ANY), depth=depth - 1)
            case "A" | "B" | "C":
                return rng.choice([*variables * 4, constant(rng)])
            case "P" | "Q" if deeper:
                return self.fill(self.choose(POSITIVE), depth=depth - 1)
            case "P" | "Q":
                return rng.choice([*self.positive * 3, positive_constant(rng)])
            case "U" | "V":
                name = rng.choice(self.free)
                template = rng.choice(["X - C", "F*(X - C)"]) if self.point[name] else "F*X"
                return self.fill(template, X=name, C=self.point[name])
            case "W":
                return self.fill(self.choose(ONE_AT_POINT))
            case "F" | "G":
                return constant(rng)
            case "D" | "E":
                return positive_constant(rng)
            case "K":
                return rng.randint(2, 5)
            case "M":
                return margin(rng)
            case "S":
                return size(rng)
            case "X":
                return rng.choice(variables)
        raise ValueError(f"{hole} is not a hole")

    def claim(self, holds, truth, witness):
        return Claim(self.reals, self.integers, self.given, holds, truth, witness, self.define)


def free_scope(rng, level=None):
    """One to three variables, mostly real."""
    scope = Scope(rng, level).add_free("xyz"[: rng.choice([1, 1, 1, 2, 2, 3])])
    if len(scope.reals) < 3 and rng.random() < 0.1:
        scope.add_free("n", integer=True)
    return scope
