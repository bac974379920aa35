"""Runs `sgdcheck check` on random claims whose truth is known, and fails on any wrong verdict."""

import sys

import options
import summary
from judge import fault, witness_fault
from oracle.evaluate import FEW_DIGITS, MANY_DIGITS
from program import check

# Claims in a file. They stay far below its limits of 1,000 claims and 1,000,000 bytes.
BATCH = 100


def main():
    parser = options.parser(__doc__)
    parser.add_argument("program")
    parser.add_argument("--threads", metavar="N", help="passed to the program")
    arguments = parser.parse_args()
    command = [arguments.program, "check", "--seed", str(arguments.seed)]
    if arguments.threads:
        command += ["--threads", arguments.threads]

    claims, judged = options.chosen_claims(arguments), []
    for start in range(0, len(claims), BATCH):
        batch = claims[start : start + BATCH]
        for claim, result in zip(batch, check(command, batch), strict=True):
            why = fault(claim, result)
            # Before the program is blamed, the witness gets a closer look.
            why = witness_fault(claim, MANY_DIGITS if why else FEW_DIGITS) or why
            judged.append((claim, result, why))
            if why:
                print(summary.snippet(claim, result, why), flush=True)

    print(summary.table(judged))
    wrong = sum(bool(why) for _, _, why in judged)
    passed = wrong == 0
    if not arguments.family:  # The floors are for the whole mixture.
        for line, met in summary.shares(judged):
            print(line)
            passed &= met
    print(f"{'Passed' if passed else 'FAILED'}: {wrong} wrong, with --seed {arguments.seed}.")
    return 0 if passed else 1


if __name__ == "__main__":
    sys.exit(main())
