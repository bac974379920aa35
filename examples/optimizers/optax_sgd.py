"""sgdcheck optimizer -- python optax_sgd.py [sgd|momentum|nesterov] [--precision float32]"""

from sgdcheck_optimizer import Settings, Vector, serve

# isort: split
import argparse

import jax
import optax

parser = argparse.ArgumentParser(description="optax.sgd, for `sgdcheck optimizer`")
parser.add_argument(
    "method", nargs="?", choices=["sgd", "momentum", "nesterov"], default="momentum"
)
parser.add_argument("--precision", choices=["float64", "float32"], default="float64")
options = parser.parse_args()
jax.config.update("jax_enable_x64", options.precision == "float64")


def sgd(step_size: float, decay: float, momentum: float) -> optax.GradientTransformation:
    return optax.sgd(
        lambda count: step_size * (count + 1.0) ** -decay,  # Schedules count from 0.
        momentum=None if options.method == "sgd" else momentum,
        nesterov=options.method == "nesterov",
    )


@jax.jit  # The settings are arguments, so a new run of the same size is not compiled again.
def update(
    settings: tuple[float, float, float], x: Vector, state: optax.OptState, gradient: Vector
) -> tuple[Vector, optax.OptState]:
    updates, state = sgd(*settings).update(gradient, state)
    return optax.apply_updates(x, updates), state


class OptaxSgd:
    def __init__(self, x: Vector, settings: Settings) -> None:
        self.x = x
        self.settings = settings.step_size, settings.decay, settings.momentum
        self.state = sgd(*self.settings).init(x)

    def step(self, gradient: Vector) -> None:
        self.x, self.state = update(self.settings, self.x, self.state, gradient)

    def point(self) -> Vector:
        return self.x


serve(OptaxSgd, method=options.method, precision=options.precision)
