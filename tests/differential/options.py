"""The options that choose claims."""

import argparse
import sys

from generate import all_families, generate


def parser(description):
    options = argparse.ArgumentParser(description=description)
    options.add_argument("--claims", type=int, default=300, metavar="N")
    options.add_argument("--seed", type=int, default=1, metavar="S")
    options.add_argument("--family", action="append", choices=all_families(), metavar="NAME")
    return options


def chosen_claims(arguments):
    if arguments.claims < 1:
        sys.exit(f"--claims must be positive, not {arguments.claims}")
    sys.set_int_max_str_digits(0)
    return generate(arguments.family or all_families(), arguments.claims, arguments.seed)
