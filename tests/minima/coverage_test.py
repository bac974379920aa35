"""In a quadratic fit to few rows, value +- 2 standard errors covers the truth."""

import random

from assertions import MinimaTest
from program import main, options, problem_text, run_text

TRUTH = (1, -2, 0.5)
LEAST_RATE = 0.92
PROBLEM = problem_text("(a + b*x + c*x^2 - y)^2", dict.fromkeys("abc", (-5, 5)))
SHORT_RUN = ("--chains", "32", "--steps", "10", "--threads", "1")


def evenly_spaced(_, count):
    return [-2 + 4 * i / (count - 1) for i in range(count)]


def normal(rng, count):
    """Gives rows of high leverage, where uncorrected errors are least honest."""
    return [rng.gauss(0, 1) for _ in range(count)]


class Coverage(MinimaTest):
    def covered(self, rng, xs):
        a, b, c = TRUTH
        rows = [(x, a + b * x + c * x * x + rng.gauss(0, 0.5)) for x in xs]
        minimum = self.only_minimum(run_text(PROBLEM, *SHORT_RUN, header="x,y", rows=rows))
        self.assertIsNotNone(minimum["standard_errors"], rows)
        triples = zip(minimum["point"], TRUTH, minimum["standard_errors"], strict=True)
        return [abs(value - truth) <= 2 * error for value, truth, error in triples]

    def assert_coverage(self, count, design):
        rng = random.Random(f"{options.seed}/{count}/{design.__name__}")
        trials = [self.covered(rng, design(rng, count)) for _ in range(options.replications)]
        rates = [sum(hits) / len(trials) for hits in zip(*trials, strict=True)]
        print(f"{count} rows, {design.__name__} x:", *(f"{rate:.1%}" for rate in rates), flush=True)
        self.assertGreaterEqual(min(rates), LEAST_RATE)

    def test_10_evenly_spaced_rows(self):
        self.assert_coverage(10, evenly_spaced)

    def test_20_evenly_spaced_rows(self):
        self.assert_coverage(20, evenly_spaced)

    def test_10_random_rows(self):
        self.assert_coverage(10, normal)

    def test_20_random_rows(self):
        self.assert_coverage(20, normal)


if __name__ == "__main__":
    main(replications=400, seed=1)
