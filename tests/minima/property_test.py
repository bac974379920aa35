"""Problems whose minima are known by construction give exactly those minima."""

import itertools
import random

from assertions import MinimaTest
from generate import draw_problem
from program import main, options, run_text

POINT_TOLERANCE = 1e-4  # In each variable's scale.
# In the loss's scale. A risk must be right within the error that the report gives for it.
LARGEST_RISK_ERROR = 1e-2
ERROR_OF_KNOWN_RISKS = 1e-9


def same_point(problem, found, known):
    triples = zip(found["point"], known.point, problem.scales, strict=True)
    return all(abs(a - b) <= POINT_TOLERANCE * scale for a, b, scale in triples)


class KnownMinima(MinimaTest):
    def assert_report(self, problem, report):
        tolerance = ERROR_OF_KNOWN_RISKS * problem.loss_scale
        best = [known for known in problem.minima if known.risk == problem.minima[0].risk]
        listed = []
        for found in report["minima"]:
            known = next((k for k in problem.minima if same_point(problem, found, k)), None)
            self.assertIsNotNone(known, f"{found['point']} is no minimum")
            self.assertAlmostEqual(found["risk"], known.risk, delta=found["risk_error"] + tolerance)
            self.assertLess(found["risk_error"], LARGEST_RISK_ERROR * problem.loss_scale)
            self.assert_smooth(found, known.smooth)
            self.assertEqual(found["flat_directions"], 0, "flat_directions")
            self.assertEqual(found["ties_for_best"], len(best) > 1 and known in best, "tie")
            listed.append(known)
        self.assertCountEqual(listed, problem.minima)
        for earlier, later in itertools.pairwise(listed):
            self.assertLessEqual(earlier.risk, later.risk + tolerance, "order")
        self.assertIsNone(report["lower_point"])

    def test_random_problems(self):
        self.assertGreater(options.problems, 0)
        for index in range(options.problems):
            problem = draw_problem(random.Random(f"{options.seed}/{index}"))
            with self.subTest(seed=options.seed, problem=index):
                found = []
                try:
                    report = run_text(problem.text, "--chains", "100", "--steps", "100")
                    found = [(m["point"], m["risk"]) for m in report["minima"]]
                    self.assert_report(problem, report)
                except Exception as error:
                    error.add_note(f"\n{problem.text}")
                    error.add_note("\n  ".join(["known:", *map(str, problem.minima)]))
                    error.add_note("\n  ".join(["found:", *map(str, found)]))
                    raise


if __name__ == "__main__":
    main(problems=40, seed=1)
