"""A claim, with what is known about it by construction."""

import json
import re
from dataclasses import dataclass, field
from enum import Enum

NAME = re.compile(r"\b[A-Za-z]\w*")


class Truth(Enum):
    TRUE = "true"  # The hypotheses can be met, and under them it is defined and holds.
    FALSE = "false"  # It is defined under the hypotheses, and fails at some case.
    UNDEFINED = "undefined"  # It is undefined at some case, and fails at none.
    CONTRADICTORY = "contradictory"  # The hypotheses are defined, and nothing meets them.


def substitute(formula, values):
    """Replaces names by formulas, all at once."""

    def replacement(name):
        text = str(values.get(name[0], name[0]))
        return text if re.fullmatch(r"[\w.]+", text) else f"({text})"

    return NAME.sub(replacement, formula)


@dataclass
class Claim:
    reals: list[str]
    integers: list[str]
    given: list[str]
    holds: str
    truth: Truth
    # A case that shows the truth: a formula for each variable. None if there is no such formula.
    witness: dict | None
    define: dict[str, str] = field(default_factory=dict)
    family: str = ""
    number: int = 0

    @property
    def name(self):
        return f"{self.family}/{self.number}"


def to_toml(claims):
    definitions, tables = [], []
    for claim in claims:
        # Definitions belong to the file, so each claim's get its number.
        names = [NAME.match(head)[0] for head in claim.define]
        unique = {name: f"{name}_{claim.number}" for name in names}
        for head, body in claim.define.items():
            definitions.append(f'"{substitute(head, unique)}" = "{substitute(body, unique)}"')
        keys = {
            "name": claim.name,
            "reals": claim.reals,
            "integers": claim.integers,
            "given": [substitute(hypothesis, unique) for hypothesis in claim.given],
            "holds": substitute(claim.holds, unique),
        }
        tables.append("[[claim]]")
        tables += [f"{key} = {json.dumps(value)}" for key, value in keys.items() if value]
    return "\n".join((["[define]", *definitions] if definitions else []) + tables) + "\n"
