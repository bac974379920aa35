"""Risks that a fixed quadrature rule gets wrong: wide noise, and jumps in the noise."""

import math

from assertions import MinimaTest
from program import main, problem_text, run_stored, run_text
from quadrature import cauchy, huber, normal_mean

REFERENCE_ERROR = 1e-10


def cauchy_curvature(r):
    return 2 * (1 - r * r) / (1 + r * r) ** 2


class Noise(MinimaTest):
    def assert_minimum(self, report, x, risk, curvature):
        minimum = self.only_minimum(report)
        self.assert_at(minimum, [x], risk)
        self.assert_smooth(minimum, True)
        self.assertAlmostEqual(minimum["hessian"][0][0], curvature, delta=1e-4 * curvature)
        self.assertLess(minimum["risk_error"], 1e-6 * risk)
        self.assertAlmostEqual(minimum["risk"], risk, delta=minimum["risk_error"] + REFERENCE_ERROR)

    def assert_cauchy(self, name, sd):
        risk, curvature = normal_mean(cauchy, sd), normal_mean(cauchy_curvature, sd)
        self.assert_minimum(run_stored(name), 0, risk, curvature)

    def test_cauchy_loss_has_one_minimum(self):
        self.assert_cauchy("wide-noise", 5)

    def test_cauchy_loss_has_the_right_curvature(self):
        self.assert_cauchy("wide-noise-curvature", 4)

    def test_huber_loss(self):
        loss = "if(abs(x - xi) < 1, (x - xi)^2/2, abs(x - xi) - 1/2)"
        report = run_text(problem_text(loss, {"x": (-30, 30)}, {"xi": "normal(3, 20)"}))
        # The curvature is the chance that |x - xi| < 1.
        self.assert_minimum(report, 3, normal_mean(huber, 20), math.erf(1 / (20 * math.sqrt(2))))

    def test_jump(self):
        # On [0, 4] the risk is 10 (1 - x/4) + (x - 1)^2.
        x = 1 + 10 / 8
        self.assert_minimum(run_stored("jump-in-the-noise"), x, 10 * (1 - x / 4) + (x - 1) ** 2, 2)


if __name__ == "__main__":
    main()
