"""Reads the ASCII formulas of docs/formulas.md.

A tree is a Fraction, a name, or a tuple of an operation and its operands.
"""

import re
from fractions import Fraction
from functools import lru_cache

TOKEN = re.compile(r"\d+(?:\.\d+)?(?:e[-+]?\d+)?|\w+|<=>|=>|[<>!]=|\S")
# The signs of left - right at which each relation holds.
RELATIONS = {"<": {-1}, "<=": {-1, 0}, "=": {0}, ">=": {0, 1}, ">": {1}, "!=": {-1, 1}}
BINDING = {"<=>": 1, "=>": 2, "or": 3, "and": 4, "+": 7, "-": 7, "*": 8, "/": 8, "^": 10}
BINDING |= dict.fromkeys(RELATIONS, 6)
PREFIXES = {"not": ("not", 5), "-": ("negate", 9)}
RIGHT_TO_LEFT = {"^", "=>"}
CHAINING = {*RELATIONS, "<=>"}


@lru_cache(maxsize=1000)
def parse(text):
    tokens = ["end of formula", *reversed(TOKEN.findall(text))]
    tree = expression(tokens, 0)
    expect(tokens, "end of formula")
    return tree


def expect(tokens, wanted):
    if (found := tokens.pop()) != wanted:
        raise ValueError(f"expected {wanted}, found {found}")


def expression(tokens, looser):
    tree = operand(tokens)
    last_binding, last = None, None
    while (binding := BINDING.get(tokens[-1], 0)) > looser:
        operation = tokens.pop()
        right = expression(tokens, binding - (operation in RIGHT_TO_LEFT))
        if operation in CHAINING and binding == last_binding:
            tree = ("and", tree, (operation, last, right))
        else:
            tree = (operation, tree, right)
        last_binding, last = binding, right
    return tree


def operand(tokens):
    token = tokens.pop()
    if token in PREFIXES:
        operation, binding = PREFIXES[token]
        return (operation, expression(tokens, binding))
    if token == "(":
        tree = expression(tokens, 0)
        expect(tokens, ")")
        return tree
    if token[0].isdigit():
        return Fraction(token)
    if tokens[-1] != "(":
        return token
    arguments = []
    while not arguments or tokens[-1] == ",":
        tokens.pop()
        arguments.append(expression(tokens, 0))
    expect(tokens, ")")
    return (token, *arguments)
