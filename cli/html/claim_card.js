"use strict";

// One claim of a JSON report, as a line that opens to show all that is known of it.

function claimLink(id, text = id) {
  return el("a", { href: `#claim=${encodeURIComponent(id).replaceAll("%2F", "/")}` }, text);
}

function verdictBadge(claim) {
  const tone = !claim.as_expected ? "bad" : claim.verdict === "refuted" ? "found" : "good";
  const remark = { bad: ", unexpected", found: ", as expected", good: "" }[tone];
  return el("span", { class: `badge ${tone}` }, claim.verdict + remark);
}

function caseValues(values) {
  return el("div", { class: "case" },
    Object.entries(values).map(([name, value]) => el("code", {}, `${name} = ${value}`)));
}

function percentText(fraction) {
  return `${number(100 * fraction)}%`;
}

// Of a claim or of one of its inequalities.
function closenessText(item) {
  const key = ["tightness", "margin"].find((name) => name in item);
  return key && `${key} ${number(item[key])}`;
}

function failureFacts(claim) {
  const { part, sides, found_by } = claim.failure;
  const values = claim.counterexample ?? claim.point;
  const rows = sides.map(({ left, relation, right, holds, difference }) =>
    [left, relation, right, String(holds), difference].map((text) => el("code", {}, text)));
  return [
    [claim.counterexample ? "Counterexample" : "Undecided at",
      Object.keys(values).length > 0 && caseValues(values)],
    ["Part", part],
    ["Sides", rows.length > 0 && table(["left", "", "right", "is", "right − left"], rows)],
    ["Found by", found_by],
  ];
}

function inequalityList(inequalities) {
  return inequalities.map((item) => {
    const line = [item.part && `${item.part}: `, closenessText(item)];
    return Object.keys(item.at).length > 0
      ? el("details", {}, el("summary", {}, line), caseValues(item.at))
      : el("div", {}, line);
  });
}

function measurementTable(measurements) {
  const range = ({ low, high, exact }) =>
    `[${number(low)}, ${number(high)}], ${exact ? "exact" : "asymptotic"}`;
  return table(["part", "measured", "target", "interval"],
    measurements.map(({ part, value, target, interval }) =>
      [part, number(value), number(target), interval ? range(interval) : "not sampled"]));
}

// `claims` are all those of the report.
function claimFacts(claim, claims) {
  const links = (ids) => ids.length > 0 && el("div", { class: "links" }, ids.map((id) =>
    claims.some((other) => other.id === id)
      ? claimLink(id)
      : el("span", { class: "muted" }, `${id} (not in this run)`)));
  const dependents = claims.filter((other) => other.rests_on.includes(claim.id));
  const corrected = claims.filter((other) => `${claim.id}/`.startsWith(`${other.id}/as-printed/`));
  const facts = [
    ["Source", claim.source],
    ["Verdict", `${claim.verdict} (expected: ${claim.expected})`],
    ["Evidence", `${claim.evidence}, ${number(claim.cases)} case${claim.cases === 1 ? "" : "s"}`],
    ...(claim.failure ? failureFacts(claim) : []),
    ["Inequalities", claim.inequalities && inequalityList(claim.inequalities)],
    ["Resolution", "resolution" in claim && percentText(claim.resolution)],
    ["Digits", claim.digits && `sides said to be equal agree to at least ${claim.digits}`],
    ["Solver", claim.solver],
    ["Measurements", claim.measurements && measurementTable(claim.measurements)],
    ["Figures", claim.figures &&
      Object.entries(claim.figures).map(([name, x]) => el("div", {}, `${name}: ${number(x)}`))],
    ["Note", claim.note],
    ["Corrected as", links(corrected.map((other) => other.id))],
    ["Rests on", links(claim.rests_on)],
    ["Needed by", links(dependents.map((other) => other.id))],
    ["Replay", el("code", { class: "command" }, claim.replay)],
    ["Link", claimLink(claim.id)],
  ];
  return el("dl", {}, facts.filter(([, value]) => value)
    .map(([name, value]) => [el("dt", {}, name), el("dd", {}, value)]));
}

function claimCard(claim, claims, { open = false, title = claim.id } = {}) {
  const detail = "resolution" in claim ? `within ${percentText(claim.resolution)}` : closenessText(claim);
  const remarks = [claim.evidence, claim.verdict !== "refuted" && detail].filter(Boolean);
  return el("details", { class: "claim", ...(open && { open: "" }) },
    el("summary", {},
      el("span", { class: "name" }, title),
      el("span", { class: "outcome" },
        el("span", { class: "muted" }, remarks.join(", ")), verdictBadge(claim)),
      el("span", { class: "statement" }, claim.statement)),
    claimFacts(claim, claims));
}
