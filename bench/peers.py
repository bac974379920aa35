"""The workloads of ensembles.cpp in NumPy, Numba and JAX, in float64 and on all cores."""

import os
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from typing import Any

import jax
import numba
import numpy as np
from numpy.typing import NDArray

Array = NDArray[np.float64]
# Two arrays of NumPy or of JAX, with the chains along the last axis.
State = tuple[Any, Any]
# Runs the whole ensemble and returns the end points.
Peer = Callable[[], Array]

CORES = len(os.sched_getaffinity(0))
CHAINS = 1024
DIMENSION = 16
BETA = 0.5
BLOCK = 50  # NumPy and JAX draw the noise of this many steps at once.

jax.config.update("jax_enable_x64", True)
jax.config.update("jax_num_cpu_devices", CORES)


def hessian() -> Array:
    u = np.arange(1.0, DIMENSION + 1)
    reflection = np.eye(DIMENSION) - 2 * np.outer(u, u) / (u @ u)
    return np.asarray(reflection @ np.diag(np.linspace(1, 10, DIMENSION)) @ reflection)


A = hessian()


def himmelblau_step(state: State, xi: Any, eta: float) -> State:
    x, y = state
    p, q = x * x + y - 11, x + y * y - 7
    gx, gy = 4 * x * p + 2 * q + 2 * xi * x, 2 * p + 4 * y * q + 2 * xi * y
    return x - eta * gx, y - eta * gy


def quadratic_step(state: State, xi: Any, eta: float) -> State:
    x, v = state
    v = BETA * v + eta * (A @ x + xi)
    return x - v, v


jit = numba.njit(fastmath=True, nogil=True)
himmelblau_scalar_step = jit(himmelblau_step)


def himmelblau_loop(x: Array, y: Array, etas: Array, rng: np.random.Generator) -> State:
    xi = np.empty_like(x)
    for eta in etas:
        # The draws have a loop of their own, so that the second one is vectorised.
        for b in range(x.size):
            xi[b] = rng.standard_normal()
        for b in range(x.size):
            x[b], y[b] = himmelblau_scalar_step((x[b], y[b]), xi[b], eta)
    return x, y


def quadratic_loop(x: Array, v: Array, etas: Array, rng: np.random.Generator) -> State:
    for eta in etas:
        g = A @ x
        for i in range(DIMENSION):
            for b in range(x.shape[1]):
                g[i, b] += rng.standard_normal()
            for b in range(x.shape[1]):
                v[i, b] = BETA * v[i, b] + eta * g[i, b]
                x[i, b] -= v[i, b]
    return x, v


@dataclass(frozen=True)
class Workload:
    start: Callable[[int, np.random.Generator], Array]
    step: Callable[[State, Any, float], State]
    loop: Callable[[Array, Array, Array, np.random.Generator], State]
    point: Callable[[State], Any]
    etas: Array

    @property
    def chain_steps(self) -> int:
        return CHAINS // CORES * CORES * len(self.etas)


WORKLOADS = {
    "himmelblau": Workload(
        start=lambda chains, rng: rng.uniform(-4, 4, (2, chains)),
        step=himmelblau_step,
        loop=himmelblau_loop,
        point=lambda state: state,
        etas=0.01 * np.arange(1.0, 50_001) ** -0.65,
    ),
    "quadratic": Workload(
        start=lambda chains, _: np.zeros((2, DIMENSION, chains)),
        step=quadratic_step,
        loop=quadratic_loop,
        point=lambda state: state[0],
        etas=0.05 * np.arange(1.0, 5_001) ** -0.65,
    ),
}


def on_threads(work: Workload, run: Callable[[State, np.random.Generator], State]) -> Peer:
    def share(seed: int) -> Any:
        rng = np.random.Generator(np.random.SFC64(seed))
        first, second = work.start(CHAINS // CORES, rng)
        return work.point(run((first, second), rng))

    def peer() -> Array:
        with ThreadPoolExecutor(CORES) as pool:
            return np.array(list(pool.map(share, range(CORES))))

    return peer


def with_numpy(work: Workload) -> Peer:
    def run(state: State, rng: np.random.Generator) -> State:
        for etas in work.etas.reshape(-1, BLOCK):
            noise = rng.standard_normal((BLOCK, *state[0].shape))
            for xi, eta in zip(noise, etas, strict=True):
                state = work.step(state, xi, eta)
        return state

    return on_threads(work, run)


def with_numba(work: Workload) -> Peer:
    loop = jit(work.loop)
    return on_threads(work, lambda state, rng: loop(state[0], state[1], work.etas, rng))


def with_jax(work: Workload) -> Peer:
    def step(state: State, inputs: Any) -> tuple[State, None]:
        return work.step(state, *inputs), None

    def block(state: State, inputs: Any) -> tuple[State, None]:
        key, etas = inputs
        noise = jax.random.normal(key, (BLOCK, *state[0].shape), np.float64)
        return jax.lax.scan(step, state, (noise, etas))[0], None

    def share(start: jax.Array, key: jax.Array) -> Any:
        etas = work.etas.reshape(-1, BLOCK)
        keys = jax.random.split(key, len(etas))
        return work.point(jax.lax.scan(block, (start[0], start[1]), (keys, etas))[0])

    run = jax.pmap(share)
    rng = np.random.default_rng(0)
    starts = np.array([work.start(CHAINS // CORES, rng) for _ in range(CORES)])
    keys = jax.random.split(jax.random.key(0), CORES)
    return lambda: np.asarray(run(starts, keys))


PEERS = {"numpy": with_numpy, "numba": with_numba, "jax": with_jax}
