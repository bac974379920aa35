"""Nothing lower than the first minimum is hidden."""

import math
import random
from statistics import fmean

from assertions import MinimaTest
from program import main, problem_text, run_text


def mode(rows, m):
    """The minimum of the mean of -w exp(-(m - y)^2) near m, and its risk, by mean shift."""
    for _ in range(30):
        weights = [w * math.exp(-((m - y) ** 2)) for w, y in rows]
        m = fmean([y for _, y in rows], weights)
    return [m], -fmean(weights)


class Ranking(MinimaTest):
    def test_unbounded_loss_beside_a_local_minimum(self):
        report = run_text(problem_text("x^3 - 3*x", {"x": (-3, 3)}))
        self.assertEqual(len(report["minima"]), 1, report)
        self.assert_at(report["minima"][0], [1], -2)
        lower = report["lower_point"]
        self.assertIsNotNone(lower)
        (x,) = lower["point"]
        self.assertLess(lower["risk"], -2)
        self.assertAlmostEqual(lower["risk"] / (x**3 - 3 * x), 1, delta=1e-9)

    def test_one_heavy_row_makes_the_best_minimum(self):
        rng = random.Random(1)
        text = problem_text("-w*exp(-(m - y)^2)", {"m": (-3, 9)})
        # Two places, since a subset of the rows may hold one by chance.
        for place in rng.sample(range(10_000), 2):
            rows = [(1, rng.gauss(0, 0.3)) for _ in range(10_000)]
            rows[place] = (20_000, 6)
            with self.subTest(place=place):
                report = run_text(text, header="w,y", rows=rows)
                self.assertEqual(len(report["minima"]), 2, report)
                self.assert_at(self.best_minimum(report), *mode(rows, 6))
                self.assert_at(report["minima"][1], *mode(rows, 0))


if __name__ == "__main__":
    main()
