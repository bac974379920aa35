"""The workloads as Numba loops. Each runs a block of chains that fits the first-level cache."""

import numba
import numpy as np
from numpy.typing import NDArray
from workloads import BATCH, BETA, DIMENSION, FEATURES, ROWS, TABLE, A, Array, State

jit = numba.njit(fastmath=True, nogil=True, error_model="numpy")


@jit
def fill_normal(xi: Array, rng: np.random.Generator) -> None:
    """The draws have a loop of their own, so that the steps' loops are vectorised.

    Numba's float32 draws are slower than these.
    """
    for c in range(xi.size):
        xi[c] = rng.standard_normal()


@jit
def himmelblau(x: Array, y: Array, etas: Array, rng: np.random.Generator) -> State:
    xi = np.empty_like(x)
    for eta in etas:
        fill_normal(xi, rng)
        for c in range(x.size):
            u, v = x[c], y[c]
            p, q = u * u + v - 11, u + v * v - 7
            x[c] = u - 2 * eta * (u * (2 * p + xi[c]) + q)
            y[c] = v - 2 * eta * (v * (2 * q + xi[c]) + p)
    return x, y


@jit
def quadratic(x: Array, v: Array, etas: Array, rng: np.random.Generator) -> State:
    g = np.empty_like(x)
    xi = np.empty(x.shape[1])
    for eta in etas:
        np.dot(A, x, g)
        for i in range(DIMENSION):
            fill_normal(xi, rng)
            for c in range(xi.size):
                v[i, c] = BETA * v[i, c] + eta * (g[i, c] + xi[c])
                x[i, c] -= v[i, c]
    return x, v


@jit
def fill_rows(drawn: NDArray[np.uint32], rng: np.random.Generator) -> None:
    """Four indices of 11 bits from each draw, which is much faster than rng.integers."""
    for i in range(0, drawn.size, 4):
        bits = int(rng.random() * 2.0**53)
        for k in range(4):
            drawn[i + k] = (bits >> 11 * k) & (ROWS - 1)


@jit
def eight(a: Array, i: int) -> tuple[float, ...]:
    return a[i, 0], a[i, 1], a[i, 2], a[i, 3], a[i, 4], a[i, 5], a[i, 6], a[i, 7]


@jit
def least_squares(x: Array, unused: Array, etas: Array, rng: np.random.Generator) -> State:
    """Written out for eight features, so that they stay in registers: twice as fast as loops."""
    points = x.T.copy()
    drawn = np.empty(len(points) * BATCH, np.uint32)
    for eta in etas:
        fill_rows(drawn, rng)
        for c in range(len(points)):
            x0, x1, x2, x3, x4, x5, x6, x7 = eight(points, c)
            g0 = g1 = g2 = g3 = g4 = g5 = g6 = g7 = 0.0
            for r in range(BATCH):
                i = drawn[c * BATCH + r]
                a0, a1, a2, a3, a4, a5, a6, a7 = eight(TABLE, i)
                e = a0 * x0 + a1 * x1 + a2 * x2 + a3 * x3 - TABLE[i, FEATURES]
                e += a4 * x4 + a5 * x5 + a6 * x6 + a7 * x7
                g0, g1, g2, g3 = g0 + e * a0, g1 + e * a1, g2 + e * a2, g3 + e * a3
                g4, g5, g6, g7 = g4 + e * a4, g5 + e * a5, g6 + e * a6, g7 + e * a7
            g = g0, g1, g2, g3, g4, g5, g6, g7
            for j in range(FEATURES):
                points[c, j] -= eta / BATCH * g[j]
    return points.T, unused


@jit
def log_sum_exp(x: Array, y: Array, etas: Array, rng: np.random.Generator) -> State:
    xi = np.empty_like(x)
    for eta in etas:
        fill_normal(xi, rng)
        for c in range(x.size):
            p, q, r = np.exp(x[c] + 3 * y[c]), np.exp(x[c] - 3 * y[c]), np.exp(xi[c] - x[c])
            scale = eta / (p + q + r)
            x[c] -= scale * (p + q - r)
            y[c] -= 3 * scale * (p - q)
    return x, y


# Each loop, and the chains in its block.
LOOPS = {
    "himmelblau": (himmelblau, 512),
    "quadratic": (quadratic, 64),
    "least-squares": (least_squares, 64),
    "log-sum-exp": (log_sum_exp, 512),
}
