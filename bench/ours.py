"""Runs the built programs on the workloads."""

import json
import os
import subprocess
import sys
from pathlib import Path

import numpy as np
from timing import REPETITIONS, Measurement, best_time, mean_square
from workloads import COLUMNS, TABLE, WORKLOADS

# A child's peak memory starts from its parent's, so a small interpreter stands between.
PEAK_KIB = """import resource, subprocess, sys
subprocess.run(sys.argv[1:], check=True, stdout=subprocess.DEVNULL)
print(resource.getrusage(resource.RUSAGE_CHILDREN).ru_maxrss)"""


def instruction_sets() -> list[str]:
    """Those of this processor that are timed; "" is sgdcheck's own choice."""
    flags = Path("/proc/cpuinfo").read_text().split()
    needs = {"avx512": "avx512vl", "avx2": "avx2"}
    return [name for name, flag in needs.items() if flag in flags] or [""]


class Programs:
    def __init__(self, binaries: Path, scratch: Path) -> None:
        self.binaries = binaries
        self.scratch = scratch
        self.output = scratch / "output"
        header = ",".join(COLUMNS)
        np.savetxt(scratch / "table.csv", TABLE, delimiter=",", header=header, comments="")
        for name, work in WORKLOADS.items():
            Path(self.problem(name)).write_text(work.problem_file())

    def problem(self, name: str) -> str:
        return str(self.scratch / f"{name}.toml")

    def run(self, program: str, arguments: list[str], isa: str = "") -> None:
        with self.output.open("wb") as output:
            command = [str(self.binaries / program), *arguments]
            environment = os.environ | {"SGDCHECK_ISA": isa}
            subprocess.run(command, check=True, stdout=output, env=environment)

    def seconds(self, *arguments: str, isa: str = "") -> float:
        """Of the whole process."""
        return best_time(lambda: self.run("sgdcheck", list(arguments), isa))

    def peak_mebibytes(self, *arguments: str) -> float:
        command = [sys.executable, "-Sc", PEAK_KIB, str(self.binaries / "sgdcheck"), *arguments]
        return int(subprocess.check_output(command)) / 1024

    def built_in(self, name: str, isa: str) -> Measurement:
        work = WORKLOADS[name]
        options = [f"--benchmark_repetitions={REPETITIONS}", "--benchmark_format=json"]
        self.run("sgdcheck_bench", [name, str(work.chains), str(work.steps), *options], isa)
        runs = json.loads(self.output.read_text())["benchmarks"]
        seconds = min(run["real_time"] for run in runs if run["run_type"] == "iteration")
        return Measurement(work.chains * work.steps / seconds, runs[0]["check"])

    def typed(self, name: str, isa: str) -> Measurement:
        work = WORKLOADS[name]
        seconds = self.seconds("simulate", self.problem(name), isa=isa)
        ends = np.loadtxt(self.output, delimiter=",", skiprows=1)
        return Measurement(work.chains * work.steps / seconds, mean_square(ends))
