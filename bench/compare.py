"""Times sgdcheck and its peers one after the other, and prints Markdown tables."""

import argparse
import json
import math
import tempfile
from dataclasses import replace
from pathlib import Path

from ours import Programs, instruction_sets
from peers import CORES, PEERS, Peer, algorithm_1, with_numba
from timing import Measurement, best_time, mean_square
from workloads import WORKLOADS

# The runners draw different numbers. This is over five standard errors of a check.
CHECK_TOLERANCE = 0.1


def print_row(*cells: str) -> None:
    print("|", " | ".join(cells), "|", flush=True)


def print_header(title: str, first: str, *rest: str) -> None:
    print(f"\n{title}\n")
    print_row(first, *rest)
    print("|---|" + "--:|" * len(rest))


def require_agreement(name: str, checks: dict[str, float]) -> None:
    if not all(
        math.isclose(check, min(checks.values()), rel_tol=CHECK_TOLERANCE)
        for check in checks.values()
    ):
        raise SystemExit(f"{name}: the runners' end points differ in mean square: {checks}")


def measure_peer(peer: Peer, steps: int) -> Measurement:
    ends = peer()  # Compiles, which is not timed.
    return Measurement(ends.shape[-1] * steps / best_time(peer), mean_square(ends))


def compare_ensembles(programs: Programs, names: list[str]) -> None:
    runners = {
        f"{kind} {isa}".strip(): (measure, isa)
        for isa in instruction_sets()
        for kind, measure in [("built in", programs.built_in), ("typed", programs.typed)]
    }
    title = "Million chain-steps a second, and in brackets the ratio to the fastest peer:"
    print_header(title, "workload", *PEERS, *runners)
    for name in names:
        work = WORKLOADS[name]
        peers = {peer: measure_peer(make(name, work), work.steps) for peer, make in PEERS.items()}
        ours = {runner: measure(name, isa) for runner, (measure, isa) in runners.items()}
        require_agreement(name, {runner: row.check for runner, row in (peers | ours).items()})
        fastest = max(row.rate for row in peers.values())
        print_row(
            f"`{name}`",
            *(f"{row.rate / 1e6:,.1f}" for row in peers.values()),
            *(f"{row.rate / 1e6:,.0f} ({row.rate / fastest:.1f}×)" for row in ours.values()),
        )


def compare_algorithm_1(programs: Programs) -> None:
    work = replace(WORKLOADS["himmelblau"], steps=1000, peer_chains=20_480)
    chains = with_numba("himmelblau", work)
    means = algorithm_1(chains)
    theirs = best_time(lambda: algorithm_1(chains))
    command = ["minima", programs.problem("himmelblau"), "--as-published", "--json=-"]
    command += [f"--chains={work.peer_chains}", f"--steps={work.steps}"]
    print_header("Algorithm 1 from end to end:", "runner", "seconds", "minima", "ratio")
    print_row("Numba with scikit-learn", f"{theirs:.3f}", str(len(means)), "")
    for isa in instruction_sets():
        ours = programs.seconds(*command, isa=isa)
        found = len(json.loads(programs.output.read_text())["minima"])
        print_row(f"sgdcheck {isa}", f"{ours:.3f}", str(found), f"{theirs / ours:.1f}×")


def show_scaling(programs: Programs) -> None:
    def command(chains: int = 1, steps: int = 1, threads: int = 2) -> list[str]:
        size = [f"--chains={16_384 * chains}", f"--steps={25_000 * steps}", f"--threads={threads}"]
        return ["simulate", programs.problem("himmelblau"), *size]

    def over_base(**change: int) -> str:
        return f"{programs.seconds(*command(**change)) / base:.2f}×"

    base = programs.seconds(*command())
    print_header("Scaling of `simulate` on `himmelblau`, and start-up:", "measure", "value")
    print_row("base: 16,384 chains of 25,000 steps on two threads", f"{base:.3f} s")
    print_row("speed of two threads over one", over_base(threads=1))
    print_row("time of ten times the chains", over_base(chains=10))
    print_row("time of ten times the steps", over_base(steps=10))
    for label, steps in [("the base", 1), ("ten times the steps", 10)]:
        peak = programs.peak_mebibytes(*command(steps=steps))
        print_row(f"peak memory of {label}", f"{peak:.1f} MiB")
    print_row("`sgdcheck list`", f"{programs.seconds('list') * 1000:.0f} ms")


def main() -> None:
    sections = {"algorithm-1": compare_algorithm_1, "scaling": show_scaling}
    known = [*WORKLOADS, *sections]
    parser = argparse.ArgumentParser(prog="bench/run", usage="bench/run [WORKLOAD...]")
    parser.add_argument("binaries", type=Path, help=argparse.SUPPRESS)
    parser.add_argument("names", nargs="*", metavar="WORKLOAD", help=", ".join(known))
    arguments = parser.parse_args()
    names = arguments.names or known
    if unknown := [name for name in names if name not in known]:
        parser.error(f"no workload is named {unknown[0]}; there are {', '.join(known)}")

    print(f"{CORES} cores")
    with tempfile.TemporaryDirectory() as scratch:
        programs = Programs(arguments.binaries, Path(scratch))
        if ensembles := [name for name in names if name in WORKLOADS]:
            compare_ensembles(programs, ensembles)
        for name, section in sections.items():
            if name in names:
                section(programs)


if __name__ == "__main__":
    main()
