"""Heavy ball that prints in every way. Arguments: the helper's folder, a factor on the step."""

import sys

sys.path.insert(0, sys.argv[1])
from sgdcheck_optimizer import serve

# isort: split
import ctypes
import os
import this  # noqa: F401 (it prints when imported)


class Momentum:
    def __init__(self, x, settings):
        print("from Python", flush=True)
        os.write(1, b"from a descriptor\n")
        ctypes.CDLL(None).puts(b"from C")
        assert sys.stdin.read() == ""
        self.x, self.settings, self.velocity, self.k = x, settings, 0.0, 0

    def step(self, gradient):
        self.k += 1
        size = float(sys.argv[2]) * self.settings.step_size * self.k**-self.settings.decay
        self.velocity = self.settings.momentum * self.velocity + size * gradient
        self.x -= self.velocity

    def point(self):
        return self.x


serve(Momentum, method="momentum")
