"""A number is a Fraction, or an Interval that encloses it at the decimal context's precision."""

from decimal import Decimal
from fractions import Fraction
from typing import NamedTuple


class Undefined(Exception):
    """The formula certainly has no value."""


class Undecided(Exception):
    """The intervals are too wide to tell."""


class Interval(NamedTuple):
    low: Decimal
    high: Decimal


def exact(x):
    return isinstance(x, Fraction)


def hull(*rounded):
    """Encloses results that were each rounded once."""
    return Interval(min(rounded).next_minus(), max(rounded).next_plus())


def enclose(x):
    return hull(Decimal(x.numerator) / x.denominator) if exact(x) else x


def sign(x):
    if exact(x):
        return (x > 0) - (x < 0)
    if x.low <= 0 <= x.high:
        raise Undecided
    return 1 if x.low > 0 else -1


def negate(x):
    return -x if exact(x) else Interval(-x.high, -x.low)


def absolute(x):
    if exact(x):
        return abs(x)
    return Interval(max(x.low, -x.high, Decimal(0)), max(-x.low, x.high))


def add(x, y):
    if exact(x) and exact(y):
        return x + y
    x, y = enclose(x), enclose(y)
    return hull(x.low + y.low, x.high + y.high)


def subtract(x, y):
    return add(x, negate(y))


def multiply(x, y):
    if exact(x) and exact(y):
        return x * y
    if x == 0 or y == 0:
        return Fraction(0)
    return hull(*(a * b for a in enclose(x) for b in enclose(y)))


def divide(x, y):
    if sign(y) == 0:
        raise Undefined
    return multiply(x, 1 / y if exact(y) else hull(1 / y.low, 1 / y.high))


def maximum(*values):
    if all(map(exact, values)):
        return max(values)
    lows, highs = zip(*map(enclose, values), strict=True)
    return Interval(max(lows), max(highs))


def minimum(*values):
    return negate(maximum(*map(negate, values)))
