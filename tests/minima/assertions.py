"""Assertions on a report of `sgdcheck minima`."""

import unittest


class MinimaTest(unittest.TestCase):
    def only_minimum(self, report):
        self.assertEqual(len(report["minima"]), 1, report)
        return self.best_minimum(report)

    def best_minimum(self, report):
        """The first minimum, which nothing may undercut or tie with."""
        self.assertTrue(report["minima"], report["notes"])
        self.assertIsNone(report["lower_point"])
        self.assertFalse(report["minima"][0]["ties_for_best"])
        return report["minima"][0]

    def assert_at(self, minimum, point, risk, delta=1e-6):
        for found, expected in zip(minimum["point"], point, strict=True):
            self.assertAlmostEqual(found, expected, delta=delta * max(1, abs(expected)))
        self.assertAlmostEqual(minimum["risk"], risk, delta=delta * max(1, abs(risk)))
        self.assertEqual(minimum["flat_directions"], 0)

    def assert_smooth(self, minimum, smooth):
        self.assertIs(minimum["smooth"], smooth)
        for field in ("hessian", "mu", "L"):
            self.assertEqual(minimum[field] is not None, smooth, field)

    def assert_no_standard_errors(self, minimum):
        self.assertIsNone(minimum["standard_errors"])
        self.assertTrue(minimum["standard_errors_note"])
