"""Connects an optimizer to `sgdcheck optimizer`. Copy this file beside your adapter.

Import it first. From then on, whatever the process prints, from Python or from C, goes to standard
error, and its standard input is empty: only `serve` holds the protocol's pipes.
"""

import json
import os
import sys
from collections.abc import Callable
from dataclasses import dataclass, fields
from typing import Any, BinaryIO, Literal, Protocol

import numpy as np
from numpy.typing import ArrayLike, NDArray

Vector = NDArray[np.floating[Any]]

_WIRE = np.dtype("<f8")


@dataclass(frozen=True)
class Settings:
    """Step k, from k = 1, has the size step_size * k ** -decay."""

    step_size: float
    decay: float
    momentum: float
    weight_decay: float


class Optimizer(Protocol):
    """With `serve(reload=True)` it also needs `reload()`, which saves the state, builds a new
    optimizer and loads the state into it."""

    def step(self, gradient: Vector, /) -> object:
        """Takes one step, given the gradient at the current point."""

    def point(self) -> ArrayLike:
        """The current point."""


def _take_standard_streams() -> tuple[BinaryIO, BinaryIO]:
    pipes = os.fdopen(os.dup(0), "rb"), os.fdopen(os.dup(1), "wb")
    with open(os.devnull, "rb") as nothing:
        os.dup2(nothing.fileno(), 0)
    os.dup2(2, 1)
    sys.stdout.flush()  # Earlier prints that are still buffered go to standard error too.
    sys.stdout = sys.stderr
    return pipes


_requests, _answers = _take_standard_streams()


def _receive(size: int, precision: str) -> Vector:
    values = np.empty(size, _WIRE)
    if _requests.readinto(values.data) != values.nbytes:  # type: ignore[attr-defined]
        raise EOFError("the input ended inside a vector")
    return values.astype(precision, copy=False)


def _send(message: dict[str, object], values: bytes | memoryview = b"") -> None:
    _answers.write(json.dumps(message).encode() + b"\n")
    _answers.write(values)
    _answers.flush()


def serve(
    start: Callable[[Vector, Settings], Optimizer],
    *,
    method: Literal["sgd", "momentum", "nesterov", "divergent-momentum"],
    precision: Literal["float64", "float32"] = "float64",
    weight_decay: Literal["coupled", "decoupled"] | None = None,
    reload: bool = False,
    schedule: bool = True,
) -> None:
    """Answers requests until the input ends. `start(x, settings)` builds a fresh optimizer.

    Each vector arrives as a new array of the declared precision, which you may keep and change.
    """
    declaration: dict[str, object] = {"protocol": 1, "method": method, "precision": precision}
    if weight_decay is not None:
        declaration["weight_decay"] = weight_decay
    _send(declaration | {"reload": reload, "schedule": schedule})

    for line in _requests:
        request = json.loads(line)
        match request["op"]:
            case "start":
                size = request["size"]
                settings = Settings(*(request[field.name] for field in fields(Settings)))
                optimizer = start(_receive(size, precision), settings)
            case "step":
                optimizer.step(_receive(size, precision))
            case "reload":
                optimizer.reload()  # type: ignore[attr-defined]
            case unknown:
                raise ValueError(f"unknown request {unknown!r}")
        point = np.ascontiguousarray(optimizer.point(), _WIRE)
        _send({"size": point.size}, point.data)
