"""Reference solutions of convex fits with kinks. Each gives the point and its risk."""

import itertools
import math
from statistics import fmean

from least_squares import dot

SWEEPS = 3000


def absolute_line(rows):
    """A line of least absolute error passes through two rows, so try all pairs."""

    def through(p, q):
        slope = (q[1] - p[1]) / (q[0] - p[0])
        return p[1] - slope * p[0], slope

    def risk(line):
        a, b = line
        return sum([abs(a + b * x - y) for x, y in rows]) / len(rows)

    best = min((through(p, q) for p, q in itertools.combinations(rows, 2)), key=risk)
    return best, risk(best)


def hinge(vectors, ridge):
    """Minimises mean max(0, 1 - w.z) + ridge |w|^2 over the vectors z, by ascent on the dual."""
    alpha = [0.0] * len(vectors)
    w = [0.0] * len(vectors[0])
    for _, (i, z) in itertools.product(range(SWEEPS), enumerate(vectors)):
        free = alpha[i] + 2 * ridge * (1 - dot(w, z)) / dot(z, z)
        change = min(max(free, 0), 1 / len(vectors)) - alpha[i]
        alpha[i] += change
        w = [a + change * b / (2 * ridge) for a, b in zip(w, z, strict=True)]
    risk = fmean(max(0, 1 - dot(w, z)) for z in vectors) + ridge * dot(w, w)
    assert abs(risk - (sum(alpha) - ridge * dot(w, w))) < 1e-12, "a duality gap is left"
    return w, risk


def lasso(rows, penalty):
    """Minimises mean (w.x - y)^2 + penalty |w|_1 over the rows (*x, y), by coordinate descent."""
    w = [0.0] * (len(rows[0]) - 1)
    moments = [[fmean(r[i] * r[j] for r in rows) for j in range(len(w) + 1)] for i in range(len(w))]
    for _, (i, moment) in itertools.product(range(SWEEPS), enumerate(moments)):
        w[i] = 0.0
        pull = moment[-1] - dot(moment[:-1], w)
        w[i] = math.copysign(max(abs(pull) - penalty / 2, 0), pull) / moment[i]
    return w, fmean((dot(w, x) - y) ** 2 for *x, y in rows) + penalty * sum(map(abs, w))
