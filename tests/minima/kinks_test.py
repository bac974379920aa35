"""Minima at a kink, or at the edge of the domain."""

import random

from assertions import MinimaTest
from convex_fits import absolute_line, hinge, lasso
from least_squares import dot
from program import main, problem_text, run_stored, run_text, stored_rows


class Kinks(MinimaTest):
    def assert_fit_at_kink(self, report, point, risk):
        minimum = self.only_minimum(report)
        self.assert_at(minimum, point, risk)
        self.assert_smooth(minimum, False)
        self.assert_no_standard_errors(minimum)
        return minimum

    def test_absolute_error(self):
        point, risk = absolute_line(stored_rows("absolute-error"))
        self.assert_fit_at_kink(run_stored("absolute-error"), point, risk)

    def test_hinge_with_a_ridge_term(self):
        rng = random.Random(1)
        rows = [(rng.gauss(0.5 + y, 1), y) for y in (-1, 1) * 20]
        vectors = [(y, y * x) for x, y in rows]
        point, risk = hinge(vectors, 0.05)
        self.assertLess(min(abs(1 - dot(point, z)) for z in vectors), 1e-10, "no row at its kink")
        loss = "max(0, 1 - y*(a + b*x)) + 0.05*(a^2 + b^2)"
        text = problem_text(loss, dict.fromkeys("ab", (-5, 5)))
        self.assert_fit_at_kink(run_text(text, header="x,y", rows=rows), point, risk)

    def test_lasso_with_exact_zeros(self):
        rng = random.Random(1)
        inputs = [[rng.gauss(0, 1) for _ in range(4)] for _ in range(60)]
        rows = [(*x, 2 * x[0] - x[2] + rng.gauss(0, 0.3)) for x in inputs]
        point, risk = lasso(rows, 0.5)
        self.assertEqual([w == 0 for w in point], [False, True, False, True])
        loss = "(a*p + b*q + c*r + d*s - y)^2 + 0.5*(abs(a) + abs(b) + abs(c) + abs(d))"
        text = problem_text(loss, dict.fromkeys("abcd", (-4, 5)))
        minimum = self.assert_fit_at_kink(
            run_text(text, header="p,q,r,s,y", rows=rows), point, risk
        )
        self.assertLess(max(map(abs, minimum["point"][1::2])), 1e-12)

    def test_ackley(self):
        minimum = self.best_minimum(run_stored("ackley"))
        self.assert_at(minimum, [0, 0], 0, delta=1e-8)
        self.assert_smooth(minimum, False)

    def test_edge_of_the_domain(self):
        text = problem_text("sqrt(x) + (y - 1)^2", {"x": (0, 4), "y": (-3, 3)})
        minimum = self.only_minimum(run_text(text))
        self.assert_at(minimum, [0, 1], 0)
        self.assert_smooth(minimum, False)

    def test_foot_of_a_jump(self):
        text = problem_text("if(x < 1, 5, 0) + x^2 + (y - x)^2", dict.fromkeys("xy", (-5, 5)))
        foot, bowl = run_text(text)["minima"]
        self.assert_at(foot, [1, 1], 1)
        self.assert_smooth(foot, False)
        self.assert_at(bowl, [0, 0], 5)

    def test_root_in_a_branch_that_is_not_taken(self):
        text = problem_text("if(x > 0, sqrt(x), 0) + (x + 1)^2", {"x": (-5, 5)})
        self.assert_at(self.only_minimum(run_text(text)), [-1], 0)


if __name__ == "__main__":
    main()
