"use strict";

const threeDecimals = (x) => x?.toFixed(3) ?? number(x);
const pointText = (point) => `(${point.map(threeDecimals).join(",\u00a0")})`;

function figurePage(root, report, plots) {
  root.append(el("p", {}, `Bonnerjee, Han and Wu, Figure 1: Algorithm 1 on ${number(report.chains)} chains after ${report.steps} steps, `,
    `with seed ${report.seed}. The silhouette chose ${report.clusters.length} clusters, which find ${report.minima_found} minima. `,
    `The paper finds all four. Diverged: ${number(report.diverged)}.`));
  drawPlots(root, plots);
  root.append(el("h2", {}, "Clusters"), table(["mean", "chains", "risk", "nearest minimum", "distance"],
    report.clusters.map((cluster) => [pointText(cluster.mean), number(cluster.chains), threeDecimals(cluster.risk),
      pointText(cluster.minimum), threeDecimals(cluster.distance)])));
}

function tablePage(root, report, plots) {
  const isInside = ({ ratio, band }) => band.low <= ratio && ratio <= band.high;
  root.append(el("p", {}, `Bonnerjee, Han and Wu, Table 1. Each method ran ${number(report.chains)} chains for ${number(report.steps)} steps, `,
    `with seed ${report.seed}. Of our ${report.ratios.length} ratios, ${report.ratios.filter(isInside).length} are inside their bands; `,
    "by chance alone, one in 20 falls outside. ",
    `Chains that reached no minimum: ${number(report.runs.reduce((sum, run) => sum + run.left_out, 0))}.`));
  drawPlots(root, plots);
  root.append(el("h2", {}, "Ratios"), table(["β", "minimum", "chains", "ours", "published", "1/(1\u00a0−\u00a0β)", "95% band", "ours is"],
    report.ratios.map((line) => [line.beta, pointText(line.minimum), line.chains,
      ...[line.ratio, line.published, line.limit].map(threeDecimals),
      `${threeDecimals(line.band.low)}\u00a0to\u00a0${threeDecimals(line.band.high)}`,
      isInside(line) ? "inside" : el("span", { class: "badge found" }, "outside")])));
}

pages.reproduce = (root, report, plots) =>
  (report.experiment === "table-1" ? tablePage : figurePage)(root, report, plots);
