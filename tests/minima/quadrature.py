"""Reference values of expectations over normal noise."""

import itertools
import math

REACH = 10  # Standard deviations; the mass beyond them is 1e-23.
INTERVALS = 10_000


def simpson(f, low, high):
    step = (high - low) / INTERVALS
    inner = math.fsum((4 if i % 2 else 2) * f(low + i * step) for i in range(1, INTERVALS))
    return (f(low) + inner + f(high)) * step / 3


def normal_mean(f, sd, breaks=(-1, 1)):
    """The mean of f under normal(0, sd), if f is smooth between the breaks."""

    def weighted(x):
        return f(x) * math.exp(-((x / sd) ** 2) / 2) / (sd * math.sqrt(2 * math.pi))

    ends = [-REACH * sd, *(x for x in breaks if abs(x) < REACH * sd), REACH * sd]
    return math.fsum(simpson(weighted, low, high) for low, high in itertools.pairwise(ends))


def cauchy(r):
    return math.log1p(r * r)


def huber(r):
    return r * r / 2 if abs(r) < 1 else abs(r) - 0.5
