"""What the test prints, and whether enough was decided for a pass to mean anything."""

import json
from collections import Counter, defaultdict

from claim import Truth, to_toml

VERDICTS = ["proved", "supported", "refuted", "inconclusive"]
# The least share of such claims that must get the verdict. Release 0.1 reaches about twice these.
FLOORS = [(Truth.TRUE, "proved", 0.25), (Truth.FALSE, "refuted", 0.4)]


def snippet(claim, result, fault):
    """A claims file that replays a wrong result."""
    comments = [f"WRONG in {claim.family}: {fault}", f"verdict: {result['verdict']}"]
    shown = {key: result.get(key) for key in ("note", "counterexample", "point")}
    shown[f"known to be {claim.truth.value} at"] = claim.witness
    comments += [
        f"{key}: {json.dumps(value, default=str)}" for key, value in shown.items() if value
    ]
    return "".join(f"# {' '.join(line.split())}\n" for line in comments) + to_toml([claim])


def table(judged):
    rows = defaultdict(Counter)
    for claim, result, fault in judged:
        for name in (claim.family, "all"):
            rows[name].update([claim.truth.value, result["verdict"], "claims"])
            rows[name].update(wrong=bool(fault), ms=1000 * result.get("seconds", 0))
    rows["all"] = rows.pop("all")
    columns = ["claims", "true", "false", *VERDICTS, "wrong"]
    width = max(map(len, ["family", *rows]))
    lines = ["  ".join(["family".ljust(width), *columns, "ms/claim"])]
    for name, row in rows.items():
        counts = [f"{row[column]:{len(column)}d}" for column in columns]
        lines.append("  ".join([name.ljust(width), *counts, f"{row['ms'] / row['claims']:8.0f}"]))
    return "\n".join(lines)


def shares(judged):
    """For each floor, a line of text and whether the floor is met."""
    for truth, verdict, floor in FLOORS:
        verdicts = [result["verdict"] for claim, result, _ in judged if claim.truth is truth]
        share = verdicts.count(verdict) / max(len(verdicts), 1)
        line = f"{share:.0%} of the {truth.value} claims are {verdict}; a pass needs {floor:.0%}."
        yield line, share >= floor
