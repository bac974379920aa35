"use strict";

// For each command, a function (root, report, plots) that fills the page.
const pages = {};

// Children are nodes, text or arrays of these; null, undefined and false are left out. Text is
// never read as markup.
function el(tag, attributes, ...children) {
  const node = document.createElement(tag);
  for (const [name, value] of Object.entries(attributes ?? {})) {
    node.setAttribute(name, value);
  }
  node.append(...children.flat(Infinity).filter((child) => child != null && child !== false));
  return node;
}

// Scrolls by itself where the screen is too narrow.
function table(headings, rows) {
  const row = (tag, cells) => el("tr", {}, cells.map((cell) => el(tag, {}, cell)));
  return el("div", { class: "table" },
    el("table", {},
      el("thead", {}, row("th", headings)),
      el("tbody", {}, rows.map((cells) => row("td", cells)))));
}

// Whole numbers in full, others to six digits. JSON has null for a number that is not finite.
function number(x) {
  if (x == null) return "not finite";
  if (Number.isSafeInteger(x)) return x.toLocaleString("en-US");
  const rounded = Number(x.toPrecision(6));
  return Math.abs(x) < 1e-4 || Math.abs(x) >= 1e6 ? rounded.toExponential() : String(rounded);
}

document.addEventListener("DOMContentLoaded", () => {
  const { kind, report, plots } = JSON.parse(document.getElementById("data").textContent);
  document.title = `sgdcheck ${kind}`;
  document.querySelector("h1").textContent = document.title;
  pages[kind](document.querySelector("main"), report, plots);
});
