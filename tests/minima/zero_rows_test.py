"""A row with x = 0 is fitted where the loss is defined on it, and named where it is not."""

import random
import re

from assertions import MinimaTest
from least_squares import curve_fit
from program import main, problem_text, run_stored, run_text, stored_rows


def power(x, a, b):
    return a * x**b if x else 0.0


def hill(x, top, k, n):
    return top * x**n / (k**n + x**n) if x else 0.0


class ZeroRows(MinimaTest):
    def assert_fit(self, report, reference):
        minimum = self.best_minimum(report)
        self.assert_at(minimum, reference.point, reference.risk)
        self.assert_smooth(minimum, True)
        self.assertIsNotNone(minimum["standard_errors"])
        self.assertGreater(min(minimum["standard_errors"]), 0)

    def test_power_law(self):
        self.assert_fit(run_stored("zero-row"), curve_fit(power, stored_rows("zero-row"), [2, 0.7]))

    def test_hill_curve(self):
        rng = random.Random(1)
        doses = [0, 0.25, 0.5, 1, 1.5, 2, 3, 4, 6, 8, 12, 16]
        rows = [(x, hill(x, 10, 2.5, 1.7) + rng.gauss(0, 0.2)) for x in doses]
        box = {"top": (1, 20), "k": (0.5, 10), "n": (0.5, 4)}
        text = problem_text("(top*x^n/(k^n + x^n) - y)^2", box)
        report = run_text(text, header="x,y", rows=rows)
        self.assert_fit(report, curve_fit(hill, rows, [10, 2.5, 1.7]))

    def test_an_undefined_row_is_named(self):
        rows = [(1, 1.1), (2, 2.3), (3, 3.2), (0, 0.4), (5, 4.1), (6, 4.7)]
        text = problem_text("(a + b*log(x) - y)^2", dict.fromkeys("ab", (-5, 5)))
        report = run_text(text, header="x,y", rows=rows)
        self.assertEqual(report["minima"], [])
        notes = " ".join(report["notes"])
        # The header is row 1.
        self.assertEqual(set(re.findall(r"\b[Rr]ow (\d+)", notes)), {"5"}, notes)


if __name__ == "__main__":
    main()
