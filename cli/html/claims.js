"use strict";

// The pages of the commands that judge claims.

const verdictMeanings = {
  proved: "by a solver, for all values",
  supported: "no violation in the cases tried",
  refuted: "by a confirmed counterexample",
  inconclusive: "not decided, and never a pass",
};

function claimsSummary(report, unexpected) {
  const total = report.claims.length;
  const headline = total === 1
    ? `The verdict is ${unexpected ? "not " : ""}as expected.`
    : unexpected
      ? `${unexpected} of ${total} verdicts ${unexpected === 1 ? "is" : "are"} not as expected.`
      : `All ${total} verdicts are as expected.`;
  const counts = Object.entries(verdictMeanings).map(([verdict, meaning]) => {
    const count = report.claims.filter((claim) => claim.verdict === verdict).length;
    return count > 0 && el("li", {}, el("b", {}, `${count} ${verdict}`), el("span", { class: "muted" }, meaning));
  });
  return [
    el("p", { class: `headline ${unexpected ? "bad" : "good"}` }, headline),
    el("ul", { class: "counts" }, counts),
    report.convention && el("p", {}, "The update rule seen: ", el("code", {}, report.convention)),
    el("p", { class: "muted" }, `Seed ${report.seed}${report.deep ? ", deep run" : ""}. `,
      report.claims.some((claim) => claim.evidence === "statistical") &&
      `The false-alarm budget of the statistical claims is ${number(report.false_alarm)}.`),
  ];
}

// The source of a built-in claim is "authors, place". Each paper's theorems come first.
function errorsByPaper(errors, claims) {
  const rank = ({ source }) => source.includes(", Theorem") ? 0 : source.includes(", (") ? 2 : 1;
  const inOrder = (a, b) => rank(a) - rank(b) || a.source.localeCompare(b.source, "en", { numeric: true });
  const papers = new Map();
  for (const claim of [...errors].sort(inOrder)) {
    const [, paper, place] = claim.source.match(/^(.*? and [^,]*), (.*)$/) ?? [null, "", claim.source];
    papers.set(paper, [...(papers.get(paper) ?? []), claimCard(claim, claims, { title: place })]);
  }
  return [
    el("p", {}, "These statements are false as printed in the text that was checked, a transcription ",
      "of each paper, so some faults may not be the authors'. Open one for its counterexample. ",
      "One error can refute several claims; docs/errors.md in sgdcheck gives the effect of each on the main results."),
    [...papers].map(([paper, cards]) => [paper && el("h3", {}, `${paper} (${cards.length})`), cards]),
  ];
}

function claimsPage(root, report, plots, errorsTitle, errorsContent) {
  const { claims } = report;
  const unexpected = claims.filter((claim) => !claim.as_expected);
  const errors = claims.filter((claim) => claim.as_expected && claim.verdict === "refuted");
  const contents = el("nav", {});
  root.append(el("section", { id: "summary" }, claimsSummary(report, unexpected.length), contents));
  const section = (id, title, ...children) => {
    contents.append(el("a", { href: `#${id}` }, title));
    return root.appendChild(el("section", { id }, el("h2", {}, title), children));
  };

  if (unexpected.length > 0) {
    section("unexpected", `Unexpected (${unexpected.length})`,
      unexpected.map((claim) => claimCard(claim, claims, { open: true })));
  }
  if (errors.length > 0) {
    section("errors", `${errorsTitle} (${errors.length})`, errorsContent(errors, claims));
  }
  if (plots.length > 0) {
    drawPlots(section("plots", "Plots"), plots);
  }
  drawClaimList(section("claims", `All claims (${claims.length})`,
    claims.some(closenessText) && el("p", { class: "muted" },
      "Tightness is the largest ratio found of an inequality's smaller side to its larger. ",
      "Margin is the least difference, where the sides are never both positive.")), claims);
  contents.hidden = contents.children.length === 1;
}

pages.audit = (root, report, plots) =>
  claimsPage(root, report, plots, "Errors found in the papers", errorsByPaper);

pages.check = pages.optimizer = (root, report, plots) =>
  claimsPage(root, report, plots, "Refuted as expected",
    (errors, claims) => errors.map((claim) => claimCard(claim, claims)));
