// Puts the page together, and connects its controls.
import { addressOf, readAddress, writeAddress } from "./address.js";
import { byId, html } from "./dom.js";
import { entries, figureListing } from "./figures.js";
import { counted } from "./format.js";
import { badge, data, holdsThisRun, nameOf, tracksOf, verdicts } from "./model.js";
import { showSuite, showSummary } from "./summary.js";
import { findingAddress, findingsOf, trendListing } from "./trends.js";

const filterBox = /** @type {HTMLInputElement} */ (byId("filter"));
const suiteChoice = /** @type {HTMLSelectElement} */ (byId("suite"));
const nameChoice = /** @type {HTMLSelectElement} */ (byId("name"));
/** @type {Map<string, HTMLElement>} */
const verdictButtons = new Map();
/** A report on a history is read for its steps. One on a new or a failed run is not. */
const isAboutHistory = data.results.outcome !== "failed" && data.timelines.some(holdsThisRun);
/** @type {ReturnType<typeof buildTables>} */
let tables;

function chosenVerdicts() {
  return [...verdictButtons.keys()].filter(
    (verdict) => verdictButtons.get(verdict)?.getAttribute("aria-pressed") === "true",
  );
}

/** @param {Figure | Series} item */
function isOfSuite(item) {
  return suiteChoice.selectedIndex === 0 || item.suite === suiteChoice.value;
}

/**
 * It must be of the chosen suite, and every word of the filter must be in the suite or the name.
 * @param {Figure | Series} item
 */
function matchesFilter(item) {
  if (!isOfSuite(item)) return false;
  const text = `${item.suite} ${nameOf(item)}`.toLowerCase();
  return filterBox.value
    .toLowerCase()
    .split(" ")
    .every((word) => text.includes(word));
}

/** Both tables, for the chosen name of the history. */
function buildTables() {
  const tracks = tracksOf(data.timelines[nameChoice.selectedIndex]);
  const findings = [...tracks.values()].flatMap(findingsOf);
  const figures = figureListing(tracks);
  const trends = trendListing(findings);
  figures.onChange = trends.onChange = saveView;
  byId("trends-section").hidden = tracks.size === 0;
  byId("trends").hidden = findings.length === 0;
  return { figures, trends, findings };
}

/** @param {Figure[]} figures those that the filter leaves */
function countVerdicts(figures) {
  const chosen = chosenVerdicts();
  for (const [verdict, control] of verdictButtons) {
    const count = figures.filter((figure) => figure.verdict === verdict).length;
    control.replaceChildren(badge(verdict, `${count} ${verdict}`));
    // A chosen verdict must stay to be let go, and a hidden button would drop the focus.
    control.hidden = count === 0 && !chosen.includes(verdict) && control !== document.activeElement;
  }
}

/** @param {{kind: string}[]} findings those that the filter leaves */
function countFindings(findings) {
  const steps = findings.filter(({ kind }) => kind === "step").length;
  byId("to-trends").hidden = isAboutHistory || findings.length === 0;
  byId("to-trends").textContent =
    `${counted(steps, "step")} and ${counted(findings.length - steps, "creep")} in the history ↓`;
}

function applyFilter() {
  const { figures, trends, findings } = tables;
  const chosen = chosenVerdicts();
  const matching = entries.filter(({ figure }) => matchesFilter(figure));
  figures.show(
    matching.filter(({ figure }) => chosen.length === 0 || chosen.includes(figure.verdict)),
    data.results.figures.filter(isOfSuite).length,
  );
  const found = findings.filter(({ track }) => matchesFilter(track.series));
  trends.show(found, findings.filter(({ track }) => isOfSuite(track.series)).length);
  countVerdicts(matching.map(({ figure }) => figure));
  countFindings(found);
  showSuite(suiteChoice.value);
}

function saveView() {
  const { figures, trends } = tables;
  writeAddress([
    ...[...figures.open].map(({ figure }) => ["figure", addressOf(figure)]),
    ...[...trends.open].map((finding) => ["step", findingAddress(finding)]),
    ["filter", filterBox.value],
    ["suite", suiteChoice.value],
    ...chosenVerdicts().map((verdict) => ["verdict", verdict]),
    ["sort", figures.order],
    ["sort-steps", trends.order],
    ["history", nameChoice.selectedIndex > 0 ? nameChoice.value : ""],
  ]);
}

function filterAndSave() {
  applyFilter();
  saveView();
}

/**
 * @param {HTMLSelectElement} choice
 * @param {string | null} value one that it lacks chooses the first
 */
function chooseOption(choice, value) {
  const place = [...choice.options].findIndex((option) => option.value === value);
  choice.selectedIndex = Math.max(place, 0);
}

/**
 * Sets the controls and builds the tables as an address says.
 * @param {URLSearchParams} view
 */
function restoreView(view) {
  filterBox.value = view.get("filter") ?? "";
  chooseOption(suiteChoice, view.get("suite"));
  chooseOption(nameChoice, view.get("history"));
  for (const [verdict, control] of verdictButtons) {
    control.setAttribute("aria-pressed", String(view.getAll("verdict").includes(verdict)));
  }
  tables = buildTables();
  const { figures, trends, findings } = tables;
  figures.order = view.get("sort") ?? "";
  trends.order = view.get("sort-steps") ?? "";
  const lacking = view.getAll("figure").filter((address) => {
    const named = entries.filter(({ figure }) => addressOf(figure) === address);
    for (const entry of named) figures.open.add(entry);
    return named.length === 0;
  });
  for (const address of view.getAll("step")) {
    const named = findings.filter((finding) => findingAddress(finding) === address);
    for (const finding of named) trends.open.add(finding);
    if (named.length === 0) lacking.push(address);
  }
  byId("lacking").hidden = lacking.length === 0;
  byId("lacking").textContent = `The link names ${lacking.join(", ")}, which this report lacks.`;
  const hasNews =
    data.results.outcome === "failed" || (data.timelines.length > 0 && !isAboutHistory);
  if (String(view) === "" && hasNews && entries.length > 0) figures.open.add(entries[0]);
  applyFilter();
}

function followAddress() {
  const view = readAddress();
  restoreView(view);
  const { figures, trends } = tables;
  for (const finding of trends.open) trends.reveal(finding);
  if (view.has("figure")) for (const entry of figures.open) figures.reveal(entry);
}

function addVerdictButtons() {
  for (const verdict of verdicts.keys()) {
    if (!entries.some(({ figure }) => figure.verdict === verdict)) continue;
    const control = html("button", { type: "button" });
    control.onclick = () => {
      control.setAttribute("aria-pressed", String(!chosenVerdicts().includes(verdict)));
      control.focus();
      filterAndSave();
    };
    verdictButtons.set(verdict, control);
    byId("verdicts").append(control);
  }
}

function addChoices() {
  const { figures, guards, problems } = data.results;
  const suites = new Set(
    [figures, guards, problems, ...data.timelines.map(({ series }) => series)]
      .flat()
      .map(({ suite }) => suite),
  );
  suites.delete("");
  for (const suite of suites) suiteChoice.append(html("option", { value: suite }, suite));
  byId("suite-choice").hidden = suites.size < 2;
  for (const { name } of data.timelines) nameChoice.append(html("option", { value: name }, name));
  byId("name-choice").hidden = data.timelines.length < 2;
}

const themeKey = "benchgate-theme";

function storedTheme() {
  try {
    return localStorage.getItem(themeKey);
  } catch {
    return null;
  }
}

/** @param {string | null} theme null to follow the system */
function storeTheme(theme) {
  try {
    if (theme) localStorage.setItem(themeKey, theme);
    else localStorage.removeItem(themeKey);
  } catch {
    // A sandboxed page has no storage, so its choice lasts until it is left.
  }
}

function connectThemeButton() {
  const system = matchMedia("(prefers-color-scheme: dark)");
  let chosen = storedTheme();
  const isDark = () => (chosen ? chosen === "dark" : system.matches);
  const showTheme = () => {
    document.documentElement.dataset.theme = isDark() ? "dark" : "light";
    byId("theme").setAttribute("aria-pressed", String(isDark()));
  };
  byId("theme").onclick = () => {
    const dark = !isDark();
    // With one button, choosing the system's theme is the only way to follow the system again.
    chosen = dark === system.matches ? null : dark ? "dark" : "light";
    storeTheme(chosen);
    showTheme();
  };
  system.onchange = showTheme;
  showTheme();
}

function start() {
  connectThemeButton();
  showSummary();
  addChoices();
  addVerdictButtons();
  if (isAboutHistory) byId("figures-section").before(byId("trends-section"));
  followAddress();
  addEventListener("hashchange", followAddress);
  filterBox.oninput = suiteChoice.onchange = filterAndSave;
  nameChoice.onchange = () => {
    saveView();
    const view = readAddress();
    // The open steps are those of the name that was left.
    view.delete("step");
    restoreView(view);
    saveView();
  };
  byId("to-trends").onclick = () => byId("trends-title").focus();
  document.addEventListener("keydown", (event) => {
    if (event.key !== "/" || event.target === filterBox) return;
    event.preventDefault();
    filterBox.focus();
  });
}

start();
