"use strict";

function paceText(step, steps) {
  if (steps === null) return `At ${step}, the steps for each digit are beyond the range of a double.`;
  return steps === 0
    ? `At ${step}, the error falls faster than any geometric rate.`
    : `At ${step}, each digit of the loss takes ${number(steps)} steps.`;
}

pages.constants = (root, report, plots) => {
  const value = (entry) => (entry.value === null ? "beyond a double" : number(entry.value));
  root.append(el("div", {},
    report.contracts === false &&
      el("p", { class: "headline bad" }, "Your step is not below the step limit, so no rate is guaranteed."),
    el("p", {}, `The best step is ${value(report.gamma_star)}, and the step limit is ${value(report.gamma_max)}. `,
      paceText("the best step", report.steps_per_digit), " ",
      report.contracts && paceText("your step", report.steps_per_digit_at_gamma)),
    el("p", { class: "muted" }, report.regime === "noise"
      ? "Noise sets the best step: as σ ≥ 2(L − μ), γ* = 1/(μ + σ/2)."
      : "Curvature sets the best step: as σ < 2(L − μ), γ* = 2/(L + μ + σ/2).")));
  drawPlots(root, plots);
  root.append(el("h2", {}, "Constants"), table(["constant", "decimal", "exact", "meaning"],
    report.rows.map(([key, symbol, meaning]) => [
      symbol, value(report[key]), el("code", { class: "command" }, report[key].exact),
      meaning.replaceAll("phi", "φ").replaceAll("_star", "*")])));
};
