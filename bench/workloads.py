"""The ensembles that are timed: each as a problem file, and as a step on arrays of chains."""

from collections.abc import Callable
from dataclasses import dataclass
from itertools import combinations_with_replacement
from typing import Any

import numpy as np
from numpy.typing import NDArray

Array = NDArray[np.float64]
# Two arrays of NumPy or of JAX, with the chains along the last axis.
State = tuple[Any, Any]

DECAY = 0.65
BETA = 0.5
DIMENSION = 16
ROWS, FEATURES, BATCH = 2048, 8, 8


def hessian() -> Array:
    u = np.arange(1.0, DIMENSION + 1)
    reflection = np.eye(DIMENSION) - 2 * np.outer(u, u) / (u @ u)
    return np.asarray(reflection @ np.diag(np.linspace(1, 10, DIMENSION)) @ reflection)


def table() -> Array:
    """The features, then the response: their sum and a disturbance."""
    cells = np.sin(np.outer(np.arange(1.0, ROWS + 1), np.sqrt(np.arange(2.0, FEATURES + 3))))
    cells[:, -1] = cells.sum(axis=1)
    return np.asarray(cells)


A = hessian()
TABLE = table()
COLUMNS = [*(f"a{j}" for j in range(FEATURES)), "b"]


# A step takes NumPy or jax.numpy as `xp`.
def himmelblau_step(_: Any, state: State, xi: Any, eta: float) -> State:
    x, y = state
    p, q = x * x + y - 11, x + y * y - 7
    gx, gy = 4 * x * p + 2 * q + 2 * xi * x, 2 * p + 4 * y * q + 2 * xi * y
    return x - eta * gx, y - eta * gy


def quadratic_step(_: Any, state: State, xi: Any, eta: float) -> State:
    x, v = state
    v = BETA * v + eta * (A @ x + xi)
    return x - v, v


def least_squares_step(xp: Any, state: State, drawn: Any, eta: float) -> State:
    x, unused = state
    rows = xp.take(TABLE, drawn, axis=0)
    a, b = rows[..., :-1], rows[..., -1]
    residuals = xp.einsum("rcj,jc->rc", a, x) - b
    return x - eta / BATCH * xp.einsum("rcj,rc->jc", a, residuals), unused


def log_sum_exp_step(xp: Any, state: State, xi: Any, eta: float) -> State:
    x, y = state
    p, q, r = xp.exp(x + 3 * y), xp.exp(x - 3 * y), xp.exp(xi - x)
    scale = eta / (p + q + r)
    return x - scale * (p + q - r), y - 3 * scale * (p - q)


def normal_noise(names: list[str]) -> str:
    return "[noise]\n" + "".join(f'{name} = "normal(0, 1)"\n' for name in names)


def quadratic_loss() -> str:
    pairs = combinations_with_replacement(range(DIMENSION), 2)
    terms = [f"{A[i, j] / (2 if i == j else 1):+.17f}*x{i}*x{j}" for i, j in pairs]
    return " ".join([*terms, *(f"+ xi{i}*x{i}" for i in range(DIMENSION))]).lstrip("+")


@dataclass(frozen=True)
class Workload:
    loss: str
    variables: list[str]
    radius: float  # Chains start uniformly in the cube of this half-width.
    randomness: str  # The [noise] or [data] table of the problem file.
    step: Callable[[Any, State, Any, float], State]
    draws: tuple[int, ...]  # The shape of one chain's draws in one step.
    step_size: float
    steps: int
    chains: int
    peer_chains: int  # Fewer, since the peers are slower.
    momentum: float = 0

    @property
    def draws_rows(self) -> bool:
        return self.randomness.startswith("[data]")

    def step_sizes(self) -> Array:
        return self.step_size * np.arange(1.0, self.steps + 1) ** -DECAY

    def start(self, chains: int, rng: np.random.Generator) -> State:
        x = rng.uniform(-self.radius, self.radius, (len(self.variables), chains))
        return (x[0], x[1]) if len(x) == 2 else (x, np.zeros_like(x))

    def point(self, state: State) -> Any:
        return state if len(self.variables) == 2 else state[0]

    def problem_file(self) -> str:
        ranges = "".join(f"{name} = [{-self.radius}, {self.radius}]\n" for name in self.variables)
        method = f'method = "momentum"\nmomentum = {self.momentum}\n' if self.momentum else ""
        return (
            f'loss = "{self.loss}"\n[variables]\n{ranges}{self.randomness}[run]\n{method}'
            f"step_size = {self.step_size}\ndecay = {DECAY}\n"
            f"chains = {self.chains}\nsteps = {self.steps}\n"
        )


WORKLOADS = {
    "himmelblau": Workload(
        loss="(x^2 + y - 11)^2 + (x + y^2 - 7)^2 + xi*(x^2 + y^2)",
        variables=["x", "y"],
        radius=4,
        randomness=normal_noise(["xi"]),
        step=himmelblau_step,
        draws=(),
        step_size=0.01,
        steps=10_000,
        chains=131_072,
        peer_chains=2048,
    ),
    "quadratic": Workload(
        loss=quadratic_loss(),
        variables=[f"x{i}" for i in range(DIMENSION)],
        radius=1,
        randomness=normal_noise([f"xi{i}" for i in range(DIMENSION)]),
        step=quadratic_step,
        draws=(DIMENSION,),
        step_size=0.05,
        steps=5_000,
        chains=12_288,
        peer_chains=1024,
        momentum=BETA,
    ),
    "least-squares": Workload(
        loss="(" + " + ".join(f"a{j}*x{j}" for j in range(FEATURES)) + " - b)^2/2",
        variables=[f"x{j}" for j in range(FEATURES)],
        radius=1,
        randomness=f'[data]\nfile = "table.csv"\nbatch = {BATCH}\n',
        step=least_squares_step,
        draws=(BATCH,),
        step_size=0.1,
        steps=4_000,
        chains=16_384,
        peer_chains=1024,
    ),
    "log-sum-exp": Workload(
        loss="log(exp(x + 3*y) + exp(x - 3*y) + exp(xi - x))",
        variables=["x", "y"],
        radius=1,
        randomness=normal_noise(["xi"]),
        step=log_sum_exp_step,
        draws=(),
        step_size=0.2,
        steps=10_000,
        chains=32_768,
        peer_chains=2048,
    ),
}
