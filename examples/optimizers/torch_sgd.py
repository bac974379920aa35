"""sgdcheck optimizer -- python torch_sgd.py [sgd|momentum|nesterov] [--precision float32]"""

from sgdcheck_optimizer import Settings, Vector, serve

# isort: split
import argparse
import io

import torch

parser = argparse.ArgumentParser(description="torch.optim.SGD, for `sgdcheck optimizer`")
parser.add_argument(
    "method", nargs="?", choices=["sgd", "momentum", "nesterov"], default="momentum"
)
parser.add_argument("--precision", choices=["float64", "float32"], default="float64")
options = parser.parse_args()
torch.set_num_threads(1)  # Idle workers would spin while sgdcheck computes the next gradient.


class TorchSgd:
    def __init__(self, x: Vector, settings: Settings) -> None:
        self.x = torch.nn.Parameter(torch.from_numpy(x))
        self.settings = settings
        self.build()

    def build(self) -> None:
        s = self.settings
        self.sgd = torch.optim.SGD(
            [self.x],
            lr=s.step_size,
            momentum=s.momentum,
            weight_decay=s.weight_decay,
            nesterov=options.method == "nesterov",
        )
        # LambdaLR counts from 0.
        self.schedule = torch.optim.lr_scheduler.LambdaLR(self.sgd, lambda i: (i + 1) ** -s.decay)

    def step(self, gradient: Vector) -> None:
        self.x.grad = torch.from_numpy(gradient)
        self.sgd.step()
        self.schedule.step()

    def point(self) -> Vector:
        return self.x.detach().numpy()

    def reload(self) -> None:
        checkpoint = io.BytesIO()
        torch.save((self.sgd.state_dict(), self.schedule.state_dict()), checkpoint)
        checkpoint.seek(0)
        self.build()
        sgd_state, schedule_state = torch.load(checkpoint)
        self.sgd.load_state_dict(sgd_state)
        self.schedule.load_state_dict(schedule_state)


serve(
    TorchSgd,
    method=options.method,
    precision=options.precision,
    weight_decay="coupled",
    reload=True,
)
