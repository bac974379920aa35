"""The workloads in NumPy, Numba and JAX, with float64 chains and on all cores."""

import os
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from typing import Any

import jax
import numpy as np
from numba_loops import LOOPS
from sklearn.metrics import silhouette_score
from sklearn.mixture import GaussianMixture
from workloads import ROWS, Array, State, Workload

# Runs the whole ensemble and returns the end points, with the chains along the last axis.
Peer = Callable[[], Array]

CORES = len(os.sched_getaffinity(0))
BLOCK = 50  # NumPy and JAX make the draws of this many steps at once.

jax.config.update("jax_enable_x64", True)
jax.config.update("jax_num_cpu_devices", CORES)


def on_threads(work: Workload, chains: int, run: Callable[..., State]) -> Peer:
    """Shares out blocks of this many chains."""

    def block(seed: int) -> Any:
        rng = np.random.Generator(np.random.SFC64(seed))
        return work.point(run(*work.start(chains, rng), work.step_sizes(), rng))

    def peer() -> Array:
        with ThreadPoolExecutor(CORES) as pool:
            return np.hstack(list(pool.map(block, range(work.peer_chains // chains))))

    return peer


def with_numpy(_: str, work: Workload) -> Peer:
    def run(first: Array, second: Array, step_sizes: Array, rng: np.random.Generator) -> State:
        state = first, second
        shape = (BLOCK, *work.draws, first.shape[-1])
        for etas in step_sizes.reshape(-1, BLOCK):
            draws = rng.integers(0, ROWS, shape) if work.draws_rows else rng.standard_normal(shape)
            for drawn, eta in zip(draws, etas, strict=True):
                state = work.step(np, state, drawn, eta)
        return state

    return on_threads(work, work.peer_chains // CORES, run)


def with_numba(name: str, work: Workload) -> Peer:
    loop, chains = LOOPS[name]
    return on_threads(work, min(chains, work.peer_chains // CORES), loop)


def with_jax(_: str, work: Workload) -> Peer:
    chains = work.peer_chains // CORES
    shape = (BLOCK, *work.draws, chains)

    def step(state: State, inputs: Any) -> tuple[State, None]:
        return work.step(jax.numpy, state, *inputs), None

    def block(state: State, inputs: Any) -> tuple[State, None]:
        key, etas = inputs
        if work.draws_rows:  # ROWS is a power of two.
            draws = jax.random.bits(key, shape, np.uint32) % ROWS
        else:
            draws = jax.random.normal(key, shape, np.float32)
        return jax.lax.scan(step, state, (draws, etas))[0], None

    def share(start: jax.Array, key: jax.Array) -> Any:
        etas = work.step_sizes().reshape(-1, BLOCK)
        keys = jax.random.split(key, len(etas))
        end = jax.lax.scan(block, (start[0], start[1]), (keys, etas))[0]
        return jax.numpy.asarray(work.point(end))

    run = jax.pmap(share)
    rng = np.random.default_rng(0)
    starts = np.array([work.start(chains, rng) for _ in range(CORES)])
    keys = jax.random.split(jax.random.key(0), CORES)
    return lambda: np.hstack(list(np.asarray(run(starts, keys))))


PEERS = {"NumPy": with_numpy, "Numba": with_numba, "JAX": with_jax}


def algorithm_1(chains: Peer) -> Array:
    """The means of the mixture, of 2 to 8 components, that has the highest silhouette."""
    ends = np.ascontiguousarray(chains().T)

    def fit(components: int) -> tuple[float, Array]:
        mixture = GaussianMixture(components, random_state=0)
        labels = mixture.fit_predict(ends)
        return silhouette_score(ends, labels, sample_size=2000, random_state=0), mixture.means_

    with ThreadPoolExecutor(CORES) as pool:
        return max(pool.map(fit, range(2, 9)), key=lambda scored: scored[0])[1]
