"""Multiplies out polynomials, so that a claim does not show their factors."""

from collections import defaultdict
from fractions import Fraction

from oracle.syntax import parse


def expand(formula):
    terms = [
        "*".join([f"({coefficient})", *(power(x, names.count(x)) for x in dict.fromkeys(names))])
        for names, coefficient in sorted(monomials(parse(formula)).items())
        if coefficient
    ]
    return " + ".join(terms) or "0"


def power(name, n):
    return name if n == 1 else f"{name}^{n}"


def monomials(tree):
    """Maps each sorted tuple of names to its coefficient."""
    total = defaultdict(Fraction)
    match tree:
        case Fraction():
            return {(): tree}
        case str():
            return {(tree,): Fraction(1)}
        case ("negate", a):
            return monomials(("*", Fraction(-1), a))
        case ("-", a, b):
            return monomials(("+", a, ("negate", b)))
        case ("/", a, Fraction() as b):
            return monomials(("*", a, 1 / b))
        case ("^", a, Fraction() as n):
            return monomials(("*", a, ("^", a, n - 1)) if n else Fraction(1))
        case ("+", a, b):
            for names, coefficient in [*monomials(a).items(), *monomials(b).items()]:
                total[names] += coefficient
        case ("*", a, b):
            second = monomials(b)
            for names, coefficient in monomials(a).items():
                for others, factor in second.items():
                    total[tuple(sorted(names + others))] += coefficient * factor
        case _:
            raise ValueError(f"{tree} is not a polynomial")
    return total
