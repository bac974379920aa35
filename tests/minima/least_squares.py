"""Reference least squares, in exact arithmetic."""

import math
from fractions import Fraction
from typing import NamedTuple


class Fit(NamedTuple):
    point: list[float]
    risk: float
    standard_errors: list[float] | None  # The classical ones, for errors of equal variance.


def dot(u, v):
    return sum(a * b for a, b in zip(u, v, strict=True))


def inverse(matrix):
    """Gauss-Jordan elimination of a positive definite matrix."""
    n = len(matrix)
    rows = [row + [Fraction(i == j) for j in range(n)] for i, row in enumerate(matrix)]
    for i in range(n):
        pivot = [a / rows[i][i] for a in rows[i]]
        rows = [[a - row[i] * b for a, b in zip(row, pivot, strict=True)] for row in rows]
        rows[i] = pivot
    return [row[n:] for row in rows]


def linear_fit(design, targets):
    design = [list(map(Fraction, row)) for row in design]
    targets = list(map(Fraction, targets))
    columns = list(zip(*design, strict=True))
    covariance = inverse([[dot(u, v) for v in columns] for u in columns])
    moments = [dot(column, targets) for column in columns]
    point = [dot(row, moments) for row in covariance]
    squares = dot(targets, targets) - dot(point, moments)
    errors = None
    if (freedom := len(design) - len(point)) > 0:
        errors = [math.sqrt(row[i] * squares / freedom) for i, row in enumerate(covariance)]
    return Fit(list(map(float, point)), float(squares / len(design)), errors)


def polynomial_fit(rows, degree):
    design = [[Fraction(x) ** k for k in range(degree + 1)] for x, _ in rows]
    return linear_fit(design, [y for _, y in rows])


def curve_fit(model, rows, point):
    """Gauss-Newton on model(x, *point), from a good start, with complex-step derivatives."""
    h = 1e-30

    def slope(x, i):
        return model(x, *(p + 1j * h * (i == j) for j, p in enumerate(point))).imag / h

    for _ in range(100):
        design = [[slope(x, i) for i in range(len(point))] for x, _ in rows]
        step = linear_fit(design, [y - model(x, *point) for x, y in rows])
        point = [p + d for p, d in zip(point, step.point, strict=True)]
        if max(map(abs, step.point)) < 1e-12:
            return step._replace(point=point)
    raise AssertionError("the reference fit did not converge")
