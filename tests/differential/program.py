"""Runs `sgdcheck check` on claims."""

import json
import subprocess
import tempfile
from pathlib import Path

from claim import to_toml

# Far above the program's own limits, so that only a hang reaches it.
SECONDS_PER_RUN, SECONDS_PER_CLAIM = 120, 5


class RunFailed(Exception):
    """The program crashed, hung or refused the file."""


def run(command, claims):
    with tempfile.TemporaryDirectory() as folder:
        source, report = Path(folder, "claims.toml"), Path(folder, "report.json")
        source.write_text(to_toml(claims))
        try:
            done = subprocess.run(
                [*command, source, "--json", report],
                capture_output=True,
                errors="replace",
                timeout=SECONDS_PER_RUN + SECONDS_PER_CLAIM * len(claims),
            )
        except subprocess.TimeoutExpired as error:
            raise RunFailed(f"no end after {error.timeout:.0f} s") from None
        # Contradictory hypotheses give status 2 and a report. A fault in the file gives no report.
        if done.returncode not in (0, 1, 2) or not report.exists():
            raise RunFailed(f"exit status {done.returncode}: {done.stderr[:500]}")
        results = {result["id"]: result for result in json.loads(report.read_text())["claims"]}
    if results.keys() != {claim.name for claim in claims}:
        raise RunFailed("the report does not list the claims of the file")
    return [results[claim.name] for claim in claims]


def check(command, claims):
    """The report's entry for each claim. A failed run is halved, to find the claim at fault."""
    try:
        return run(command, claims)
    except RunFailed as error:
        failure = {"verdict": "crashed", "note": str(error)}
    if len(claims) == 1:
        return [failure]
    half = len(claims) // 2
    results = check(command, claims[:half]) + check(command, claims[half:])
    if all(result["verdict"] != "crashed" for result in results):
        failure["note"] += f" (only in a file of the {len(claims)} claims from this one on)"
        results[0] = failure
    return results
