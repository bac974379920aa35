"""A family is a function in any file of this folder, marked with @family or @slow_family.

It takes a random.Random and gives a Claim, or a Comparison from which a claim is made.
Try a new one with `families_test.py --family NAME` before trusting what it finds.
"""

FAMILIES = {}
# How many claims each family gives in a round.
TURNS = {}


def family(function, turns=3):
    name = function.__name__.replace("_", "-")
    FAMILIES[name], TURNS[name] = function, turns
    return function


def slow_family(function):
    """For a family whose claims mostly end in a full search."""
    return family(function, turns=1)
