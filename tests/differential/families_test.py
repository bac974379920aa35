"""Tests the families without the program: evaluates each claim at its witness and around it."""

import random
import sys
from fractions import Fraction

import options
from claim import Truth, to_toml
from expressions import constant, margin
from judge import outcomes, witness_fault
from oracle.evaluate import FEW_DIGITS, MANY_DIGITS

POINTS = 12
# What a claim may be at any point.
ALLOWED = {
    Truth.TRUE: {"excluded", "true"},
    Truth.FALSE: {"excluded", "true", "false"},
    Truth.UNDEFINED: {"excluded", "true", "undefined"},
    Truth.CONTRADICTORY: {"excluded"},
}


def nearby(claim, rng):
    point = dict(claim.witness or dict.fromkeys(claim.reals + claim.integers, 1))
    for name in rng.sample(list(point), rng.randint(0, len(point))):
        if name in claim.integers:
            point[name] = rng.choice([f"{point[name]} + {rng.randint(-3, 3)}", rng.randint(-9, 9)])
        else:
            factor = rng.choice([0, constant(rng), 1 + constant(rng) * Fraction(margin(rng))])
            point[name] = rng.choice([f"({point[name]})*({factor})", constant(rng)])
    return point


def family_fault(claim, rng):
    for _ in range(POINTS):
        point = nearby(claim, rng)
        found = outcomes(claim, point, FEW_DIGITS)
        if not found & ALLOWED[claim.truth]:
            return f"it is {' or '.join(sorted(found))} at {point}"
    return witness_fault(claim, MANY_DIGITS)


def main():
    arguments = options.parser(__doc__).parse_args()
    rng = random.Random(arguments.seed)
    claims, wrong = options.chosen_claims(arguments), 0
    for claim in claims:
        if why := family_fault(claim, rng):
            wrong += 1
            print(f"# Drawn as {claim.truth.value}, but {why}\n{to_toml([claim])}", flush=True)
    distinct = len({str((claim.define, claim.given, claim.holds)) for claim in claims})
    print(f"{len(claims)} claims, {distinct} distinct, {wrong} wrong.")
    return 1 if wrong else 0


if __name__ == "__main__":
    sys.exit(main())
