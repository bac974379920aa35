"""Random problems with known minima.

The loss is a weighted sum of terms, each in its own coordinate u of an invertible affine map.
So its minima are exactly the combinations of one minimum of each term.
"""

import itertools
import math
from typing import NamedTuple

from least_squares import dot
from program import problem_text
from terms import KINKED, SMOOTH, log_uniform


class Minimum(NamedTuple):
    point: list[float]
    risk: float
    smooth: bool


class Problem(NamedTuple):
    text: str
    minima: list[Minimum]  # Lowest first. Tied risks are equal to the last bit.
    scales: list[float]
    loss_scale: float


def rotation(rng, n):
    rows = [[float(i == j) for j in range(n)] for i in range(n)]
    if rng.random() < 2 / 3:
        for i, j in itertools.combinations(range(n), 2):
            angle = rng.uniform(0, 2 * math.pi)
            c, s = math.cos(angle), math.sin(angle)
            for row in rows:
                row[i], row[j] = c * row[i] - s * row[j], s * row[i] + c * row[j]
    return rows


def offset(rng):
    return rng.choice([-1, 0, 1]) * log_uniform(rng, 0.1, 1e3)


def draw_problem(rng):
    n = rng.randint(1, 3)
    terms = [rng.choice(SMOOTH + KINKED)(rng) for _ in range(n)]
    weights = [log_uniform(rng, 0.3, 3) for _ in terms]
    scales = [log_uniform(rng, 1e-6, 1e6) for _ in terms]
    centres = [scale * offset(rng) for scale in scales]
    loss_scale, level = log_uniform(rng, 1e-6, 1e6), offset(rng)
    rows = rotation(rng, n)

    units = [f"(x{j} - ({centres[j]}))/{scales[j]}" for j in range(n)]
    parts = []
    for i, term in enumerate(terms):
        u = " + ".join(f"({r})*{unit}" for r, unit in zip(rows[i], units, strict=True) if r)
        parts.append(f"{weights[i]}*({term.loss.format(u=f'({u})', xi=f'xi{i}')})")
    loss = f"{loss_scale}*({' + '.join(parts)} + ({level}))"
    noise = {f"xi{i}": term.noise for i, term in enumerate(terms) if term.noise}
    # The box holds every minimum, since 1.5 sqrt(3) < 3.
    box = {
        f"x{j}": tuple(centres[j] + side * rng.uniform(3, 4) * scales[j] for side in (-1, 1))
        for j in range(n)
    }

    def combine(choice):
        us, risks, smooth = zip(*choice, strict=True)
        point = [centres[j] + scales[j] * dot([row[j] for row in rows], us) for j in range(n)]
        return Minimum(point, loss_scale * (dot(weights, risks) + level), all(smooth))

    minima = map(combine, itertools.product(*(term.minima for term in terms)))
    ranked = sorted(minima, key=lambda minimum: minimum.risk)
    return Problem(problem_text(loss, box, noise), ranked, scales, loss_scale)
