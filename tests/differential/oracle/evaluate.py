"""The value of a formula at a point. A point maps names to formulas, which may use one another."""

import decimal
from contextlib import suppress
from fractions import Fraction

from . import functions, numbers
from .numbers import Undecided, Undefined
from .syntax import RELATIONS, parse

FEW_DIGITS, MANY_DIGITS = 60, 1300
MOST_EXPONENT = 3000
FULL_RANGE = {"Emin": decimal.MIN_EMIN, "Emax": decimal.MAX_EMAX}
OPERATIONS = {
    "+": numbers.add,
    "-": numbers.subtract,
    "*": numbers.multiply,
    "/": numbers.divide,
    "^": functions.power,
    "negate": numbers.negate,
    "abs": numbers.absolute,
    "min": numbers.minimum,
    "max": numbers.maximum,
    "not": lambda p: not p,
    "<=>": lambda p, q: p == q,
} | {
    name: getattr(functions, name) for name in ("sqrt", "exp", "log", "sin", "cos", "tanh", "atan")
}


def evaluate(formula, point, digits):
    """Gives a number or a bool, or raises Undefined or Undecided. Keys such as "f(k)" define."""
    definitions = {}
    for head, body in point.items():
        name, *parameters = parse(head) if "(" in head else [head]
        definitions[name] = (parameters, parse(str(body)))

    def call(name, arguments):
        parameters, body = definitions[name]
        return value(body, dict(zip(parameters, arguments, strict=True)))

    def value(tree, local):
        match tree:
            case Fraction():
                return tree
            case "pi":
                return functions.pi()
            case str():
                return local[tree] if tree in local else call(tree, [])
            case ("and", p, q):
                return value(p, local) and value(q, local)
            case ("or", p, q):
                return value(p, local) or value(q, local)
            case ("=>", p, q):
                return not value(p, local) or value(q, local)
            case ("if", condition, a, b):
                return value(a if value(condition, local) else b, local)
            case ("sum", index, first, last, term):
                total = Fraction(0)
                for i in range(int(value(first, local)), int(value(last, local)) + 1):
                    total = numbers.add(total, value(term, local | {index: Fraction(i)}))
                return total
        name, arguments = tree[0], [value(operand, local) for operand in tree[1:]]
        if name in RELATIONS:
            return numbers.sign(numbers.subtract(*arguments)) in RELATIONS[name]
        return OPERATIONS[name](*arguments) if name in OPERATIONS else call(name, arguments)

    with decimal.localcontext(prec=digits, **FULL_RANGE):
        try:
            return value(parse(formula), {})
        except decimal.Overflow:
            raise Undecided from None


def decide(condition, point, most_digits=MANY_DIGITS):
    """Gives "true", "false", "undefined" or "undecided"."""
    for digits in sorted({FEW_DIGITS, most_digits}):
        try:
            return "true" if evaluate(condition, point, digits) else "false"
        except Undefined:
            return "undefined"
        except Undecided:
            pass
    return "undecided"


def sign_at(formula, point):
    """The certain sign of a formula. Raises Undecided at an irrational tie."""
    try:
        return numbers.sign(evaluate(formula, point, FEW_DIGITS))
    except Undecided:
        return numbers.sign(evaluate(formula, point, MANY_DIGITS))


def approximate(formula, point, digits):
    """A decimal near the value. Nothing may rest on how near it is, or on which side."""
    for precision in (digits + FEW_DIGITS, MANY_DIGITS):
        with decimal.localcontext(prec=precision, **FULL_RANGE), suppress(Undecided):
            low, high = numbers.enclose(evaluate(formula, point, precision))
            if high - low < abs(low).scaleb(-digits) and abs(low.adjusted()) < MOST_EXPONENT:
                return f"{low:.{digits - 1}e}".replace("e+", "e")
    return "0"
