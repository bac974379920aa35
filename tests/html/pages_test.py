"""Opens the HTML reports in a browser. The argument is the program."""

import importlib.util
import re
import shutil
import subprocess
import sys
import tempfile
import tomllib
import unittest
from pathlib import Path

if not (
    all(map(shutil.which, ["chromium", "chromedriver"])) and importlib.util.find_spec("selenium")
):
    print("Skipped: this test needs chromium, chromium-driver and python3-selenium")
    sys.exit()

from browser import Browser
from selenium.webdriver.support.ui import Select, WebDriverWait

PROGRAM = sys.argv.pop(1)
HERE = Path(__file__).resolve().parent
SEED = str(2**64 - 1)
MARKUP = ["</script><img src=x onerror=alert(1)>", "<!--<script> {{data}} 100% & a+b #c"]
BOUND, BOUND_ON_SGD, ERROR = "pl/step-bound", "pl/step-bound/sgd", "pl/phi-step-bound/as-printed"

# For each command that writes a page: its arguments, its exit status, and whether it draws.
CALLS = {
    "audit": ([BOUND, "pl/phi-step-bound", "--seed", SEED], 0, True),
    "check": ([HERE / "markup.toml"], 1, False),
    "constants": (["--mu", "1", "--L", "4", "--sigma", "2"], 0, True),
    "minima": ([HERE.parents[1] / "examples/problems/bowl.toml"], 0, True),
    "optimizer": (
        ["--only", "optimizer/gain", "--", sys.executable, HERE / "plain_sgd.py"],
        0,
        False,
    ),
    "reproduce": (["figure-1"], 0, True),
}


def run(*arguments):
    return subprocess.run([PROGRAM, *arguments], capture_output=True, text=True)


class Pages(unittest.TestCase):
    @classmethod
    def setUpClass(cls):
        cls.folder = Path(cls.enterClassContext(tempfile.TemporaryDirectory()))
        cls.browser = cls.enterClassContext(Browser(cls.folder / "profile"))

    def open(self, command, fragment="", width=1280):
        page = self.folder / f"{command}.html"
        if not page.exists():
            arguments, status, _ = CALLS[command]
            outcome = run(command, "--html", page, *arguments)
            self.assertEqual(outcome.returncode, status, outcome.stderr)
        self.browser.load(page.as_uri() + fragment, width)
        return page.as_uri()

    def assert_quiet(self, url):
        self.assertEqual(self.browser.get_log("browser"), [])
        self.assertEqual({u for u in self.browser.requests() if not u.startswith("data:")}, {url})

    def listed(self):
        return self.browser.texts("#claims .name")

    def assert_opens(self, name):
        shown = "#claims .linked[open] .name"
        WebDriverWait(self.browser, 30).until(lambda browser: browser.texts(shown) == [name])

    def test_every_kind_of_page_is_whole_quiet_and_fits_the_screen(self):
        commands = re.findall(r"^  ([a-z]+)  ", run("--help").stdout, re.MULTILINE)
        offered = {command for command in commands if "--html" in run(command, "--help").stdout}
        self.assertEqual(offered, set(CALLS))
        for command, width in [(command, width) for command in CALLS for width in (1280, 400)]:
            with self.subTest(command=command, width=width):
                url = self.open(command, width=width)
                self.assertIn(command, self.browser.title)
                self.assertTrue(self.browser.texts("main h2"))
                if CALLS[command][2]:
                    self.assertTrue(self.browser.texts("canvas"))
                page_width = self.browser.execute_script("""
                    document.querySelectorAll("details").forEach((part) => { part.open = true; });
                    return document.documentElement.scrollWidth;""")
                self.assertLessEqual(page_width, width)
                self.assert_quiet(url)

    def test_an_audit_opens_with_its_errors(self):
        self.open("audit")
        self.assertIn(f"Seed {SEED}.", self.browser.one("#summary").text)
        self.assertEqual(self.browser.texts("h2")[0], "Errors found in the papers (1)")
        self.browser.one("#errors summary").click()
        for text in ["Counterexample", "gamma = ", "false", f"audit {ERROR} --seed {SEED}"]:
            self.assertIn(text, self.browser.one("#errors dl").text)

    def test_minima_name_their_problem_and_loss(self):
        self.open("minima")
        problem = CALLS["minima"][0][0]
        loss = tomllib.loads(problem.read_text())["loss"]
        self.assertIn(f"{problem}: the loss is {loss}", self.browser.one("main").text)

    def test_the_filter_combines_text_verdict_and_evidence(self):
        self.open("audit")
        self.browser.one("[name=text]").send_keys("PHI-step")
        self.assertEqual(self.listed(), ["pl/phi-step-bound", ERROR])
        Select(self.browser.one("[name=verdict]")).select_by_visible_text("refuted")
        self.assertEqual(self.listed(), [ERROR])
        Select(self.browser.one("[name=evidence]")).select_by_visible_text("exact")
        self.assertEqual(self.listed(), [])

    def test_links_lead_both_ways_and_reveal_a_filtered_claim(self):
        url = self.open("audit", f"#claim={BOUND_ON_SGD}")
        self.assert_opens(BOUND_ON_SGD)
        self.browser.one("[name=text]").send_keys(BOUND_ON_SGD)
        self.assertEqual(self.listed(), [BOUND_ON_SGD])
        for name in [BOUND, BOUND_ON_SGD]:
            self.browser.one(".linked").find_element("link text", name).click()
            self.assert_opens(name)
        self.assert_quiet(url)

    def test_markup_in_a_name_stays_text(self):
        url = self.open("check")
        self.assertEqual(self.browser.texts("h2")[0], "Unexpected (1)")
        self.assertEqual(self.listed(), MARKUP)
        self.assertEqual(self.browser.find_elements("tag name", "img"), [])
        self.assert_quiet(url)
        links = self.browser.find_elements("css selector", "#claims a")
        for name, fragment in zip(MARKUP, [a.get_property("hash") for a in links], strict=True):
            self.open("check", fragment)
            self.assert_opens(name)


if __name__ == "__main__":
    unittest.main()
