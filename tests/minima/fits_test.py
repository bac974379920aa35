"""Linear fits, also ill-conditioned ones, against exact least squares."""

import random

from assertions import MinimaTest
from least_squares import linear_fit, polynomial_fit
from program import main, problem_text, run_stored, run_text, stored_rows


class Fits(MinimaTest):
    def assert_fit(self, report, exact):
        minimum = self.only_minimum(report)
        self.assert_smooth(minimum, True)
        self.assertEqual(minimum["flat_directions"], 0)
        self.assertAlmostEqual(minimum["risk"], exact.risk, delta=1e-5 * exact.risk)
        self.assertIsNotNone(minimum["standard_errors"])
        for i, error in enumerate(exact.standard_errors):
            self.assertAlmostEqual(minimum["point"][i], exact.point[i], delta=1e-3 * error)
            # The errors have equal variance, so robust and classical estimates are alike.
            self.assertAlmostEqual(minimum["standard_errors"][i] / error, 1, delta=0.5)
        return minimum

    def assert_polynomial(self, rows, degree):
        names = "abcd"[: degree + 1]
        model = " + ".join(["a", "b*t", "c*t^2", "d*t^3"][: degree + 1])
        text = problem_text(f"({model} - y)^2", dict.fromkeys(names, (-10, 10)))
        self.assert_fit(run_text(text, header="t,y", rows=rows), polynomial_fit(rows, degree))

    def test_timestamps(self):
        self.assert_fit(run_stored("timestamps"), polynomial_fit(stored_rows("timestamps"), 1))

    def test_timestamps_with_a_slope_of_one(self):
        rng = random.Random(1)
        rows = [(1_700_000_000 + i, 20 + i + rng.gauss(0, 0.2)) for i in range(200)]
        self.assert_polynomial(rows, 1)

    def test_quadratic_in_raw_years(self):
        rng = random.Random(1)
        rows = [(2000 + t, 50 + t + 0.02 * t**2 + rng.gauss(0, 1)) for t in range(-40, 25)]
        self.assert_polynomial(rows, 2)

    def test_cubic_in_raw_years(self):
        rng = random.Random(1)
        rows = [(2000 + t, 50 + t + 0.001 * t**3 + rng.gauss(0, 1)) for t in range(-40, 25)]
        self.assert_polynomial(rows, 3)

    def test_a_row_of_leverage_one_borrows_the_variance(self):
        rows = stored_rows("one-row-dummy")
        exact = linear_fit([(1, x, g) for x, g, _ in rows], [y for *_, y in rows])
        minimum = self.assert_fit(run_stored("one-row-dummy"), exact)
        self.assertAlmostEqual(minimum["standard_errors"][2], exact.standard_errors[2], delta=0.05)

    def test_three_rows_give_no_errors_for_three_variables(self):
        exact = polynomial_fit(stored_rows("three-rows"), 2)
        minimum = self.only_minimum(run_stored("three-rows"))
        self.assert_at(minimum, exact.point, 0, delta=1e-9)
        self.assert_no_standard_errors(minimum)

    def test_a_line_of_minima_has_no_errors(self):
        rows = stored_rows("zero-row")
        exact = linear_fit([[x] for x, _ in rows], [y for _, y in rows])
        text = problem_text("((a + b)*x - y)^2", dict.fromkeys("ab", (-5, 5)))
        minimum = self.only_minimum(run_text(text, header="x,y", rows=rows))
        self.assertAlmostEqual(sum(minimum["point"]), exact.point[0], delta=1e-6)
        self.assertEqual(minimum["flat_directions"], 1)
        self.assert_no_standard_errors(minimum)


if __name__ == "__main__":
    main()
