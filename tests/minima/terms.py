"""Random losses in one variable {u} and one noise {xi}, with all minima of their risks.

Every risk grows without bound on both sides, and has its minima in [-1.5, 1.5].
"""

import math
from typing import NamedTuple

from quadrature import cauchy, huber, normal_mean


class Minimum(NamedTuple):
    u: float
    risk: float
    smooth: bool = True


class Term(NamedTuple):
    loss: str
    noise: str | None
    minima: list[Minimum]


def log_uniform(rng, low, high):
    return math.exp(rng.uniform(math.log(low), math.log(high)))


def bowl(rng):
    sd = log_uniform(rng, 0.01, 30)
    laws = [(f"normal(0, {sd})", sd**2), (f"uniform(-{sd}, {sd})", sd**2 / 3), ("rademacher", 1)]
    noise, variance = rng.choice(laws)
    return Term("({u} - {xi})^2", noise, [Minimum(0, variance)])


def blurred_wells(rng):
    """The risk is u^4 - 2 b u^2 + level, with b = a - 3 sd^2: two tied wells if b > 0."""
    sd = log_uniform(rng, 0.05, 2)
    b = rng.choice([-1, 1, 1]) * rng.uniform(0.3, 2)
    a = b + 3 * sd**2
    level = 3 * sd**4 - 2 * a * sd**2 + a**2
    minima = [Minimum(0, level)]
    if b > 0:
        minima = [Minimum(sign * math.sqrt(b), level - b**2) for sign in (-1, 1)]
    return Term(f"(({{u}} + {{xi}})^2 - ({a}))^2", f"normal(0, {sd})", minima)


def tilted_wells(rng):
    """The risk has the slope 4 (u^2 - 1)(u - t), so its wells differ by 16 t/3."""
    t = rng.choice([-1, 1]) * log_uniform(rng, 1e-3, 0.5)
    loss = f"({{u}}^2 - 1)^2 + ({t})*(4*{{u}} - 4/3*{{u}}^3) + {{xi}}*{{u}}"
    noise = f"normal(0, {log_uniform(rng, 0.01, 10)})"
    return Term(loss, noise, [Minimum(u, 8 * t * u / 3) for u in (-1, 1)])


def robust(rng):
    """An even loss that rises with |r| keeps its one minimum under centred normal noise."""
    sd = log_uniform(rng, 0.3, 30)
    r = "({u} - {xi})"
    loss, function = rng.choice(
        [
            (f"log(1 + {r}^2)", cauchy),
            (f"if(abs{r} < 1, {r}^2/2, abs{r} - 1/2)", huber),
            (f"abs{r}", abs),
        ]
    )
    risk = normal_mean(function, sd, breaks=(-1, 0, 1))
    return Term(loss, f"normal(0, {sd})", [Minimum(0, risk)])


def uniform_absolute(rng):
    """For |u| < w the risk is (u^2 + w^2)/(2 w)."""
    w = log_uniform(rng, 0.3, 30)
    return Term("abs({u} - {xi})", f"uniform(-{w}, {w})", [Minimum(0, w / 2)])


def jump(rng):
    """The risk is (u - m)^2 plus a ramp from h at 0 down to 0 at 1."""
    m = rng.choice([-1, 1]) * rng.uniform(0.3, 0.7)
    vertex = rng.choice([rng.uniform(0.75, 0.9), rng.uniform(1.1, 2)])  # Of the risk on the ramp.
    h = 2 * (vertex - m)
    u = min(vertex, 1)
    minima = [Minimum(u, h * (1 - u) + (u - m) ** 2, smooth=vertex < 1)]
    if m < 0:
        minima.append(Minimum(m, h))
    return Term(f"if({{u}} < {{xi}}, {h}, 0) + ({{u}} - ({m}))^2", "uniform(0, 1)", minima)


def pinball(rng):
    left, right = (log_uniform(rng, 0.1, 10) for _ in range(2))
    return Term(f"max(-{left}*{{u}}, {right}*{{u}})", None, [Minimum(0, 0, smooth=False)])


def soft_threshold(rng):
    """The penalty moves the minimum from m towards 0, and may hold it at the kink."""
    m, sd = rng.uniform(0.3, 1.5), log_uniform(rng, 0.01, 3)
    penalty = 2 * m * rng.choice([rng.uniform(0.1, 0.9), rng.uniform(1.1, 3)])
    u = max(m - penalty / 2, 0)
    minimum = Minimum(u, (u - m) ** 2 + sd**2 + penalty * u, smooth=u > 0)
    return Term(f"({{u}} - {{xi}})^2 + {penalty}*abs({{u}})", f"normal({m}, {sd})", [minimum])


def tied_kinks(rng):
    r = rng.uniform(0.5, 1.5)
    return Term(f"abs({{u}}^2 - {r}^2)", None, [Minimum(u, 0, smooth=False) for u in (-r, r)])


def kink_and_bowl(rng):
    d = rng.choice([-1, 0, 1]) * log_uniform(rng, 1e-3, 0.5)
    loss = f"min(abs({{u}} + 1) + ({d}), ({{u}} - 1)^2)"
    return Term(loss, None, [Minimum(-1, d, smooth=False), Minimum(1, 0)])


SMOOTH = [bowl, blurred_wells, tilted_wells, robust, robust, uniform_absolute]
KINKED = [jump, jump, pinball, soft_threshold, tied_kinks, kink_and_bowl]
