// Puts the page together, and connects its controls.
import { byId, html } from "./dom.js";
import { entries, figureListing } from "./figures.js";
import { badge, data, nameOf, tracksOf, verdicts } from "./model.js";
import { showSummary } from "./summary.js";
import { findingsOf, trendListing } from "./trends.js";

const filterBox = /** @type {HTMLInputElement} */ (byId("filter"));
const nameChoice = /** @type {HTMLSelectElement} */ (byId("name"));
const chosenVerdicts = new Set();

/**
 * Every word of the filter must be in the suite or the name.
 * @param {Figure | Series} item
 */
function matchesFilter(item) {
  const text = `${item.suite} ${nameOf(item)}`.toLowerCase();
  return filterBox.value
    .toLowerCase()
    .split(" ")
    .every((word) => text.includes(word));
}

/** Builds both tables for the chosen name, and gives the function that filters them. */
function buildTables() {
  const tracks = tracksOf(data.timelines[nameChoice.selectedIndex]);
  const findings = findingsOf(tracks);
  const figures = figureListing(tracks);
  const trends = trendListing(findings);
  byId("trends-section").hidden = tracks.size === 0;
  byId("trends").hidden = findings.length === 0;
  return () => {
    const wanted = entries.filter(
      ({ figure }) => chosenVerdicts.size === 0 || chosenVerdicts.has(figure.verdict),
    );
    figures.show(
      wanted.filter(({ figure }) => matchesFilter(figure)),
      entries.length,
    );
    trends.show(
      findings.filter(({ track }) => matchesFilter(track.series)),
      findings.length,
    );
  };
}

/** @param {() => void} onChange */
function addVerdictButtons(onChange) {
  for (const verdict of verdicts.keys()) {
    const count = entries.filter(({ figure }) => figure.verdict === verdict).length;
    if (count === 0) continue;
    const button = html(
      "button",
      { type: "button", "aria-pressed": "false" },
      badge(verdict, `${count} ${verdict}`),
    );
    button.onclick = () => {
      if (!chosenVerdicts.delete(verdict)) chosenVerdicts.add(verdict);
      button.setAttribute("aria-pressed", String(chosenVerdicts.has(verdict)));
      onChange();
    };
    byId("verdicts").append(button);
  }
}

function connectThemeButton() {
  const system = matchMedia("(prefers-color-scheme: dark)");
  /** @param {boolean} dark */
  const setTheme = (dark) => {
    document.documentElement.dataset.theme = dark ? "dark" : "light";
    byId("theme").setAttribute("aria-pressed", String(dark));
    byId("theme").onclick = () => setTheme(!dark);
  };
  setTheme(system.matches);
  system.onchange = () => setTheme(system.matches);
}

function start() {
  connectThemeButton();
  showSummary();
  nameChoice.append(...data.timelines.map((timeline) => html("option", {}, timeline.name)));
  byId("name-choice").hidden = data.timelines.length < 2;
  let applyFilter = buildTables();
  applyFilter();
  addVerdictButtons(() => applyFilter());
  filterBox.oninput = () => applyFilter();
  nameChoice.onchange = () => {
    applyFilter = buildTables();
    applyFilter();
  };
  document.addEventListener("keydown", (event) => {
    if (event.key !== "/" || event.target === filterBox) return;
    event.preventDefault();
    filterBox.focus();
  });
}

start();
