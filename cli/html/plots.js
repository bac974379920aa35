"use strict";

// Draws the plots of cli/plots/plot.hpp. The colours stay apart for the colour-blind.
const inks = { blue: "#0072b2", orange: "#d55e00", green: "#009e73", black: "#1d2430", grey: "#9aa3b0" };

const marks = {
  line: () => ({ showLine: true, borderWidth: 2.5 }),
  thin_line: () => ({ showLine: true, borderWidth: 1 }),
  dashes: () => ({ showLine: true, borderWidth: 1.5, borderDash: [6, 4] }),
  band: (ink) => ({ showLine: true, borderWidth: 0, fill: "shape", backgroundColor: ink + "55", pointStyle: "rect" }),
  points: (ink) => ({ pointRadius: 1.8, borderWidth: 0, backgroundColor: ink + "99", pointStyle: "circle" }),
  markers: () => ({ pointRadius: 4.5, borderWidth: 1, borderColor: "white", pointStyle: "circle" }),
  crosses: () => ({ pointRadius: 7, borderWidth: 2, pointStyle: "crossRot" }),
};

function plotDataset(series, index, plot) {
  const ink = inks[series.ink];
  const drawable = (value, axis) => (value === null || (axis.log && value <= 0) ? NaN : value);
  return {
    label: series.label,
    data: series.points.map(([x, y]) => ({ x: drawable(x, plot.x), y: drawable(y, plot.y) })),
    order: -index,
    borderColor: ink,
    backgroundColor: ink,
    pointRadius: 0,
    pointStyle: "line",
    ...marks[series.mark](ink),
  };
}

// Chart.js's own labels are long for very small and very large numbers, and crowd a log scale.
function tickLabel(value, axis, ticks) {
  const decades = Math.log10(ticks.at(-1).value / ticks[0].value);
  if (axis.log && decades > 1) {
    const leading = Number(value.toExponential(3).split("e")[0]);
    if (!(decades > 3 ? [1] : [1, 2, 5]).includes(leading)) return null;
  }
  const rounded = Number(value.toPrecision(12));
  const size = Math.abs(rounded);
  return size > 0 && (size < 1e-3 || size >= 1e6) ? rounded.toExponential() : String(rounded);
}

// It fits the data, with a margin that always leaves room for several labels.
const logScale = {
  type: "logarithmic",
  bounds: "data",
  afterDataLimits(scale) {
    const margin = Math.max(1.25, (scale.max / scale.min) ** 0.04);
    scale.min /= margin;
    scale.max *= margin;
  },
  afterBuildTicks(scale) {
    scale.ticks = scale.ticks.filter(({ value }) => scale.min <= value && value <= scale.max);
  },
};

function plotScale(axis) {
  return {
    ...(axis.log && logScale),
    min: axis.min,
    max: axis.max,
    title: { display: true, text: axis.label, font: { size: 14 } },
    grid: { color: "#edeff3" },
    ticks: {
      includeBounds: false,
      maxRotation: 0,
      autoSkipPadding: 12,
      callback: (value, _, ticks) => tickLabel(value, axis, ticks),
    },
  };
}

// The parent must be in the document, because a chart takes its size from it.
function drawPlots(parent, plots) {
  Chart.defaults.color = inks.black;
  const grid = parent.appendChild(el("div", { class: "plots" }));
  const canvases = plots.map((plot) => {
    const canvas = el("canvas", { role: "img", "aria-label": `${plot.title}: ${plot.y.label} against ${plot.x.label}` });
    grid.append(el("figure", {}, el("h3", {}, plot.title), el("div", {}, canvas), el("figcaption", {}, plot.caption)));
    return canvas;
  });
  plots.forEach((plot, i) => new Chart(canvases[i], {
    type: "scatter",
    data: { datasets: plot.series.map((series, index) => plotDataset(series, index, plot)) },
    options: {
      animation: false,
      events: [],
      maintainAspectRatio: false,
      scales: { x: plotScale(plot.x), y: plotScale(plot.y) },
      plugins: { legend: { labels: { usePointStyle: true, boxHeight: 8, filter: (item) => item.text !== "", generateLabels: legendItems } } },
    },
  }));
}

// By default a legend of point styles leaves out a line's dashes.
function legendItems(chart) {
  return Chart.defaults.plugins.legend.labels.generateLabels(chart)
    .map((item) => ({ ...item, lineDash: chart.data.datasets[item.datasetIndex].borderDash }));
}
