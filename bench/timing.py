"""How a run is timed and checked."""

import timeit
from collections.abc import Callable
from dataclasses import dataclass

import numpy as np
from workloads import Array

REPETITIONS = 3
PATIENCE = 2.0  # In seconds. A call that has used this much is not repeated.


@dataclass(frozen=True)
class Measurement:
    rate: float  # Chain-steps per second of wall time.
    check: float  # The mean square of the end points' coordinates.


def mean_square(ends: Array) -> float:
    return float(np.mean(ends**2))


def best_time(call: Callable[[], object]) -> float:
    times: list[float] = []
    while len(times) < REPETITIONS and sum(times) < PATIENCE:
        times.append(timeit.timeit(call, number=1))
    return min(times)
