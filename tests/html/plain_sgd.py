"""SGD over the optimizer protocol, with the standard library alone."""

import json
import sys
from array import array

requests, answers = sys.stdin.buffer, sys.stdout.buffer


def answer(message, values=b""):
    answers.write(json.dumps(message).encode() + b"\n" + values)
    answers.flush()


answer({"protocol": 1, "method": "sgd", "schedule": False})
for line in requests:
    request = json.loads(line)
    if request["op"] == "start":
        step_size, x = request["step_size"], array("d", requests.read(8 * request["size"]))
    else:
        gradient = array("d", requests.read(8 * len(x)))
        x = array("d", (a - step_size * g for a, g in zip(x, gradient, strict=True)))
    answer({"size": len(x)}, x.tobytes())
