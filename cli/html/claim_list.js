"use strict";

// All claims, under a filter. The fragment #claim=ID opens one.

function claimChoice(claims, key) {
  const values = [...new Set(claims.map((claim) => claim[key]))].sort();
  return el("select", { name: key, "aria-label": key },
    el("option", { value: "" }, `any ${key}`), values.map((value) => el("option", {}, value)));
}

function matchesFilter(claim, { text, verdict, evidence }) {
  const searched = [claim.id, claim.statement, claim.source, claim.note].join(" ").toLowerCase();
  return text.value.toLowerCase().split(/\s+/).every((word) => searched.includes(word)) &&
    ["", claim.verdict].includes(verdict.value) && ["", claim.evidence].includes(evidence.value);
}

function drawClaimList(parent, claims) {
  const cards = new Map(claims.map((claim) =>
    [claim.id, claimCard(claim, claims, { open: claims.length === 1 && claim.as_expected })]));
  const count = el("output", { class: "muted" });
  const form = el("form", { class: "filter", role: "search", autocomplete: "off" },
    el("input", { type: "search", name: "text", "aria-label": "text", placeholder: "Name, statement or source" }),
    claimChoice(claims, "verdict"), claimChoice(claims, "evidence"), count);
  form.hidden = claims.length === 1;
  parent.append(form, ...cards.values());

  const filter = () => {
    const shown = new Set(claims.filter((claim) => matchesFilter(claim, form.elements)));
    claims.forEach((claim) => { cards.get(claim.id).hidden = !shown.has(claim); });
    count.textContent = `${shown.size} of ${claims.length}`;
  };
  const reveal = () => {
    const card = cards.get(new URLSearchParams(location.hash.slice(1)).get("claim"));
    cards.forEach((other) => other.classList.toggle("linked", other === card));
    if (!card) return;
    if (card.hidden) {
      form.reset();
      filter();
    }
    card.open = true;
    card.firstChild.focus({ preventScroll: true });
    card.scrollIntoView();
  };

  form.addEventListener("input", filter);
  form.addEventListener("change", filter);
  form.addEventListener("submit", (event) => event.preventDefault());
  window.addEventListener("hashchange", reveal);
  // A link to the present fragment fires no hashchange.
  document.addEventListener("click", (event) => {
    if (event.target.hash === location.hash) reveal();
  });
  filter();
  // Plots above the list have their heights by then.
  window.addEventListener("load", reveal);
}
