"""Roots, powers and the elementary functions. Decimal rounds sqrt, exp and ln correctly."""

from decimal import Decimal, getcontext, localcontext
from fractions import Fraction
from functools import cache, reduce
from itertools import count
from math import isqrt

from .numbers import (
    Interval,
    Undecided,
    Undefined,
    absolute,
    add,
    divide,
    enclose,
    exact,
    hull,
    multiply,
    negate,
    sign,
    subtract,
)

ONE, TWO = Fraction(1), Fraction(2)
GUARD_DIGITS = 30
MOST_EXACT_BITS = 500_000
MOST_ANGLE_DIGITS = 2000


def sqrt(x):
    if sign(x) < 0:
        raise Undefined
    if exact(x) and (root := Fraction(isqrt(x.numerator), isqrt(x.denominator))) ** 2 == x:
        return root
    return hull(*(end.sqrt() for end in enclose(x)))


def exp(x):
    return ONE if x == 0 else hull(*(end.exp() for end in enclose(x)))


def log(x):
    if sign(x) <= 0:
        raise Undefined
    return Fraction(0) if x == 1 else hull(*(end.ln() for end in enclose(x)))


def power(base, exponent):
    if exact(exponent) and exponent.denominator == 1:
        return integer_power(base, exponent.numerator)
    if sign(base) > 0:
        return exp(multiply(exponent, log(base)))
    if sign(base) == 0:
        return integer_power(base, sign(exponent))
    if exact(exponent) or exponent.low.to_integral_value("ROUND_CEILING") > exponent.high:
        raise Undefined
    raise Undecided


def integer_power(base, n):
    if n < 0:
        return integer_power(divide(ONE, base), -n)
    if n <= 4:
        return reduce(multiply, [base] * n, ONE)
    if sign(base) == 0:
        return base
    if exact(base) and n * (base.numerator * base.denominator).bit_length() < MOST_EXACT_BITS:
        return base**n
    size = exp(multiply(Fraction(n), log(absolute(base))))
    return negate(size) if sign(base) < 0 and n % 2 else size


def alternating_sum(first, ratio):
    """Sums terms until they no longer count. Term k is -ratio(k) times the one before."""
    total = term = first
    for k in count(1):
        term *= -ratio(k)
        if total + term == total:
            return total
        total += term


def decimal_atan(x):
    halvings = 8
    for _ in range(halvings):
        x /= 1 + (1 + x * x).sqrt()
    square = x * x
    return 2**halvings * alternating_sum(x, lambda k: square * (2 * k - 1) / (2 * k + 1))


@cache
def decimal_pi(digits):
    with localcontext(prec=digits):
        return 4 * decimal_atan(Decimal(1))


def decimal_sin(x):
    if x.adjusted() > MOST_ANGLE_DIGITS:
        raise Undecided
    with localcontext(prec=getcontext().prec + max(x.adjusted(), 0)) as context:
        x = x.remainder_near(2 * decimal_pi(context.prec))
    square = x * x
    return alternating_sum(x, lambda k: square / (2 * k * (2 * k + 1)))


def with_slope_at_most_one(function, x):
    if x == 0:
        return x
    low, high = enclose(x)
    digits = getcontext().prec
    with localcontext(prec=digits + GUARD_DIGITS):
        middle = function(low)
    radius = 2 * (high - low) + Decimal(1).scaleb(-digits)
    return hull(middle - radius, middle + radius)


def sin(x):
    return with_slope_at_most_one(decimal_sin, x)


def atan(x):
    return with_slope_at_most_one(decimal_atan, x)


def pi():
    return hull(+decimal_pi(getcontext().prec + GUARD_DIGITS))


def cos(x):
    return ONE if x == 0 else sin(add(x, divide(pi(), TWO)))


def tanh(x):
    if x == 0:
        return x
    # An enclosure of the logistic function, from which tanh(x) = 2*logistic(2*x) - 1.
    logistic = Interval(*(logistic_at(end)[i] for i, end in enumerate(enclose(multiply(TWO, x)))))
    return subtract(multiply(TWO, logistic), ONE)


def logistic_at(x):
    small = exp(Interval(-abs(x), -abs(x)))
    return divide(ONE if x > 0 else small, add(ONE, small))
