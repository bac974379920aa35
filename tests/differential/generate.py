"""Draws claims from the families. A claim depends only on the seed, its family and its number."""

import importlib
import pkgutil
import random
from dataclasses import replace

import families
from claim import substitute
from comparison import Comparison
from expressions import size
from oracle.numbers import Undecided

RESCALED_SHARE = 0.2


def all_families():
    for module in pkgutil.iter_modules(families.__path__):
        importlib.import_module(f"families.{module.name}")
    return sorted(families.FAMILIES)


def generate(names, count, seed):
    turns = [name for name in names for _ in range(families.TURNS[name])]
    return [draw(turns[number % len(turns)], number, seed) for number in range(count)]


def draw(family, number, seed):
    rng = random.Random(f"{seed}/{family}/{number}")
    while True:
        try:
            drawn = families.FAMILIES[family](rng)
            break
        except Undecided:
            pass  # The oracle met an irrational tie, so the truth of this draw is not known.
    claim = drawn.disguised().claim() if isinstance(drawn, Comparison) else drawn
    if rng.random() < RESCALED_SHARE:
        claim = rescaled(claim, rng)
    reals = rng.sample(claim.reals, len(claim.reals))
    return replace(claim, reals=reals, family=family, number=number)


def rescaled(claim, rng):
    """The same claim, with each real variable in another unit."""
    units = {name: size(rng) for name in claim.reals}
    old = {name: f"{name}/{unit}" for name, unit in units.items()}
    witness = claim.witness and {
        name: f"({substitute(str(value), old)})*{units.get(name, 1)}"
        for name, value in claim.witness.items()
    }
    return replace(
        claim,
        given=[substitute(hypothesis, old) for hypothesis in claim.given],
        holds=substitute(claim.holds, old),
        define={head: substitute(body, old) for head, body in claim.define.items()},
        witness=witness,
    )
