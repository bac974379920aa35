"""Times the benchmark program and its peers one after the other, and prints a Markdown table."""

import json
import subprocess
import sys
import timeit
from dataclasses import dataclass

import numpy as np
from peers import CORES, PEERS, WORKLOADS, Peer

REPETITIONS = 3


@dataclass(frozen=True, order=True)
class Measurement:
    rate: float  # Chain-steps per second of wall time.
    check: float  # The mean square of the end points' coordinates.


def measure_sgdcheck(program: str, workload: str) -> dict[str, Measurement]:
    """The best repetition on each instruction set, the default one first."""
    options = [f"filter=^{workload}/", f"repetitions={REPETITIONS}", "format=json"]
    command = [program, *(f"--benchmark_{option}" for option in options)]
    best: dict[str, Measurement] = {}
    for run in json.loads(subprocess.check_output(command))["benchmarks"]:
        if run["run_type"] == "iteration":
            name = "sgdcheck " + run["name"].split("/")[1]
            measurement = Measurement(run["items_per_second"], run["check"])
            best[name] = max(measurement, best.get(name, measurement))
    return best


def measure_peer(peer: Peer, chain_steps: int) -> Measurement:
    ends = peer()  # Compiles, which is not timed.
    seconds = min(timeit.repeat(peer, repeat=REPETITIONS, number=1))
    return Measurement(chain_steps / seconds, float(np.mean(ends**2)))


def main(program: str) -> None:
    print(f"{CORES} cores, best of {REPETITIONS}\n")
    print("| workload | runner | million chain-steps/s | check | sgdcheck's speed-up |")
    print("|---|---|--:|--:|--:|")
    for workload, work in WORKLOADS.items():
        rows = measure_sgdcheck(program, workload)
        ours = next(iter(rows.values()))
        for name, make_peer in PEERS.items():
            rows[name] = measure_peer(make_peer(work), work.chain_steps)
        for name, row in rows.items():
            figures = f"{row.rate / 1e6:.1f} | {row.check:.4g} | {ours.rate / row.rate:.1f}"
            print(f"| {workload} | {name} | {figures} |", flush=True)


if __name__ == "__main__":
    main(sys.argv[1])
