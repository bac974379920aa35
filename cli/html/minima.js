"use strict";

const shareText = (share) => `${Number((100 * share).toPrecision(3))}%`;

function minimumRemarks(minimum) {
  return [
    minimum.ties_for_best && "ties for best",
    !minimum.smooth && "not smooth",
    minimum.flat_directions > 0 && `not isolated (dimension ${minimum.flat_directions})`,
    minimum.outside_box && "outside the box",
  ].filter(Boolean).join(", ");
}

function minimumDetails(minimum, index, names) {
  const diagonal = (matrix) => matrix?.map((row, j) => row[j]);
  const columns = Object.entries({
    value: minimum.point,
    "standard error": minimum.standard_errors,
    A: diagonal(minimum.hessian),
    S: diagonal(minimum.noise_covariance),
    predicted: diagonal(minimum.chain_covariance),
    observed: diagonal(minimum.observed_covariance),
  }).filter(([, values]) => values);
  const noise = minimum.vanishing_noise;
  return el("details", index === 0 ? { open: "" } : {},
    el("summary", {}, `Minimum ${index + 1}`),
    el("p", {}, minimum.smooth ? `Curvature: μ = ${number(minimum.mu)}, L = ${number(minimum.L)}.` : "It is at a kink or an edge, so it has no curvature.",
      minimum.mu > 0 && minimum.flat_directions === 0 && ` Chains that arrived: ${number(minimum.arrived)}.`),
    minimum.standard_errors_note && el("p", {}, minimum.standard_errors_note),
    noise && el("p", {}, `The noise vanishes here, with σ = ${number(noise.sigma)}. Constant steps must be below `,
      `${number(noise.gamma_max)}; the best is γ* = ${number(noise.gamma_star)}.`),
    table(["variable", ...columns.map(([heading]) => heading)],
      names.map((name, j) => [name, ...columns.map(([, values]) => number(values[j]))])));
}

pages.minima = (root, report, plots) => {
  const { minima, run, variables, lower_point: lower } = report;
  const [one, many] = report.as_published ? ["cluster mean, unrefined", "cluster means, unrefined"] : ["minimum", "minima"];
  const shown = variables.length <= 4 ? variables : [];
  root.append(el("div", {},
    el("p", { class: `headline ${minima.length > 0 ? "good" : "bad"}` }, `${minima.length} ${minima.length === 1 ? one : many}`),
    lower && el("p", { class: "bad" }, `The risk is ${number(lower.risk)} at `,
      variables.map((name, j) => `${name} = ${number(lower.point[j])}`).join(", "),
      ". That is lower than any minimum found, but it is not shown to be one."),
    el("p", { class: "case" }, el("span", {}, `${report.problem}: the loss is `, el("code", {}, report.loss))),
    report.notes.map((note) => el("p", {}, el("b", {}, "Note: "), note)),
    el("p", {}, `Of ${number(run.chains)} chains, ${number(report.diverged)} diverged and ${number(report.unexplained)} led to no minimum. `,
      minima.length > 0 && !report.as_published &&
        `A basin that draws ${shareText(report.largest_missed_share)} of the chains is missed with probability 1% at most.`),
    el("p", { class: "muted" }, `Method ${run.method}`, run.method !== "sgd" && `, momentum ${run.momentum}`,
      `, step size ${run.step_size}, decay ${run.decay}, ${number(run.steps)} steps, seed ${report.seed}.`,
      report.data && ` Data: ${number(report.data.rows)} rows, ${number(report.data.batch)} for each step.`),
    minima.length > 0 && table(["#", "risk", "share", ...shown, ""], minima.map((minimum, i) => [
      i + 1, number(minimum.risk), shareText(minimum.share),
      ...shown.map((_, j) => number(minimum.point[j])), minimumRemarks(minimum)]))));
  // The overview has a row of its own, so that the two plots of a minimum stand side by side.
  drawPlots(root, plots.slice(0, 1));
  drawPlots(root, plots.slice(1));
  if (minima.length > 0) {
    root.append(el("h2", {}, "Each minimum"),
      el("p", { class: "muted" }, "The tables show diagonals; --json has every matrix in full. A is the Hessian of the risk, ",
        "and S the covariance of one step's gradient. Predicted and observed are Cov(xₙ)/ηₙ of the chains that ",
        "arrived: the algorithm's spread, not a standard error. They agree only once most chains have arrived."),
      ...minima.map((minimum, i) => minimumDetails(minimum, i, variables)));
  }
};
