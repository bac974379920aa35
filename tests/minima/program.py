"""Runs `sgdcheck minima`. A test file is called as: FILE PROGRAM [OPTIONS] [TEST...]."""

import argparse
import csv
import json
import subprocess
import sys
import tempfile
import unittest
from pathlib import Path

PROBLEMS = Path(__file__).parent / "problems"
options = argparse.Namespace()


def main(**defaults):
    """Runs the tests. Each keyword is an integer option, read into `options`."""
    parser = argparse.ArgumentParser()
    parser.add_argument("program")
    for name, default in defaults.items():
        parser.add_argument(f"--{name}", type=int, default=default)
    _, rest = parser.parse_known_args(namespace=options)
    unittest.main(argv=[sys.argv[0], *rest])


def run_file(path, *arguments):
    command = [options.program, "minima", str(path), "--json", "-", *arguments]
    done = subprocess.run(command, capture_output=True, text=True, timeout=300)
    if done.returncode not in (0, 1):
        raise AssertionError(f"exit status {done.returncode}: {done.stderr}")
    report = json.loads(done.stdout)
    if report.get("lower_point") is None and done.returncode != (0 if report["minima"] else 1):
        raise AssertionError(f"exit status {done.returncode} with {len(report['minima'])} minima")
    return report


def run_stored(name):
    return run_file(PROBLEMS / f"{name}.toml")


def stored_rows(name):
    with open(PROBLEMS / f"{name}.csv", newline="") as file:
        return [tuple(map(float, row)) for row in list(csv.reader(file))[1:]]


def problem_text(loss, box, noise=None):
    lines = [f'loss = "{loss}"', "[variables]"]
    lines += [f"{name} = [{low!r}, {high!r}]" for name, (low, high) in box.items()]
    if noise:
        lines += ["[noise]", *(f'{name} = "{law}"' for name, law in noise.items())]
    return "\n".join(lines) + "\n"


def run_text(text, *arguments, header=None, rows=()):
    """Runs a problem, with the rows as its data if there is a header."""
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        if header:
            lines = [header, *(",".join(map(repr, row)) for row in rows)]
            (folder / "data.csv").write_text("\n".join(lines) + "\n")
            text += '[data]\nfile = "data.csv"\nbatch = 8\ndecimal = "."\n'
        (folder / "problem.toml").write_text(text)
        return run_file(folder / "problem.toml", *arguments)
