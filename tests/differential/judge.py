"""Holds the program's result for a claim against what is known of it."""

import re
from fractions import Fraction

from claim import Truth
from oracle.evaluate import MANY_DIGITS, decide

RATIONAL = re.compile(r"-?\d+(/\d+)?")
# The program also remarks on the premise of a `=>` that is never met, which may be so here.
CONTRADICTORY = re.compile(r"nothing meets the hypotheses(?! and a premise)")


def outcomes(claim, point, digits=MANY_DIGITS):
    """What a claim may be at a point: "true", "false", "undefined" or "excluded"."""
    point = claim.define | point
    possible = set()
    for hypothesis in claim.given:
        match decide(hypothesis, point, digits):
            case "false":
                return possible | {"excluded"}
            case "undefined":
                return possible | {"undefined"}
            case "undecided":
                possible |= {"excluded", "undefined"}
    outcome = decide(claim.holds, point, digits)
    return possible | ({"true", "false", "undefined"} if outcome == "undecided" else {outcome})


def witness_fault(claim, digits):
    if claim.witness is None:
        return None
    found = outcomes(claim, claim.witness, digits)
    if claim.truth.value in found:
        return None
    return f"the test is at fault: at its witness the claim is {' or '.join(sorted(found))}"


def counterexample_fault(claim, values):
    if values.keys() != {*claim.reals, *claim.integers}:
        return "the counterexample does not give the claim's variables"
    if not all(RATIONAL.fullmatch(value) for value in values.values()):
        return None
    if any(Fraction(values[name]).denominator != 1 for name in claim.integers):
        return "the counterexample gives a fraction for an integer"
    found = outcomes(claim, values)
    if "false" in found:
        return None
    return f"at the counterexample the claim is {' or '.join(sorted(found))}"


def fault(claim, result):
    """Why the result is wrong, or None."""
    verdict, note, truth = result["verdict"], result.get("note", ""), claim.truth
    if verdict == "crashed" or note.startswith("the check failed"):
        return "the program failed"
    if verdict == "proved" and truth is not Truth.TRUE:
        return f"proved, but it is {truth.value}"
    if verdict == "refuted" and truth is not Truth.FALSE:
        return f"refuted, but it is {truth.value}"
    if verdict == "refuted":
        return counterexample_fault(claim, result.get("counterexample", {}))
    if CONTRADICTORY.search(note) and truth in (Truth.TRUE, Truth.FALSE):
        return "called contradictory, but the hypotheses can be met"
    if verdict == "inconclusive" and "is undefined" in note and truth is not Truth.UNDEFINED:
        return "called undefined, but it is defined"
    ratios = [part.get("tightness") or 0 for part in [result, *result.get("inequalities", [])]]
    if (truth is Truth.TRUE or verdict == "supported") and max(ratios) > 1:
        return f"it holds, but with a tightness of {max(ratios)}"
    return None
