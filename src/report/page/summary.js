// What stands around the tables: the result, its problems, the gate, the guards and the machine.
import { byId, copyable, html } from "./dom.js";
import { acceptance } from "./figures.js";
import { dateOf, placeOf } from "./format.js";
import { badge, data } from "./model.js";

/** @param {{suite: string, name: string}} item */
function qualified(item) {
  return [item.suite, item.name].filter(Boolean).join(".");
}

/** @typedef {(item: {suite: string}) => boolean} SuiteTest */

/** @param {SuiteTest} isShown */
function showProblems(isShown) {
  const { guards, problems, notes } = data.results;
  /**
   * @param {Node} label
   * @param {string} name
   * @param {Place & {message: string}} item
   */
  const card = (label, name, item) =>
    html(
      "div",
      { class: "panel problem" },
      label,
      " ",
      html("strong", {}, name),
      " ",
      item.file ? copyable(placeOf(item)) : "",
      html("pre", {}, item.message),
    );
  byId("problems").replaceChildren(
    ...guards
      .filter((guard) => !guard.passed && isShown(guard))
      .map((guard) => card(badge("regressed", "REFUSING"), `guard ${qualified(guard)}`, guard)),
    ...problems
      .filter(isShown)
      .map((problem) => card(badge("error", "ERROR"), qualified(problem), problem)),
    ...notes.map((note) =>
      html("p", { class: "panel problem" }, badge("unjudged", "note"), " ", note),
    ),
  );
}

/**
 * Gathers the figures' accept lines, if there are several, so that one press copies them all.
 * @param {SuiteTest} isShown
 */
function showAcceptLines(isShown) {
  const lines = new Set(
    data.wording.flatMap(({ accept }, place) =>
      accept && isShown(data.results.figures[place]) ? [accept] : [],
    ),
  );
  byId("accept").replaceChildren(lines.size > 1 ? acceptance([...lines]) : "");
}

function showGateChanges() {
  byId("gate-section").hidden = data.gate.length === 0;
  for (const { subject, text } of data.gate) {
    byId("gate").append(html("li", {}, html("strong", {}, subject), `: ${text}`));
  }
}

/** @param {SuiteTest} isShown */
function showMeans(isShown) {
  byId("means").replaceChildren();
  for (const { suite, text } of data.means.filter(isShown)) {
    byId("means").append(html("li", {}, suite && html("strong", {}, `suite ${suite}, `), text));
  }
}

/** @param {SuiteTest} isShown */
function showGuards(isShown) {
  const guards = data.results.guards.filter(isShown);
  byId("guards-section").hidden = guards.length === 0;
  byId("guards").replaceChildren();
  for (const guard of guards) {
    const state = !guard.passed
      ? badge("regressed", "REFUSING")
      : guard.skipped
        ? badge("unjudged", "skipped")
        : badge("ok", "held");
    byId("guards").append(
      html(
        "li",
        {},
        state,
        " ",
        html("strong", {}, qualified(guard)),
        " ",
        html("code", { class: "muted" }, placeOf(guard)),
        html("div", { class: "message muted" }, guard.message),
      ),
    );
  }
}

function showRun() {
  const { results } = data;
  const facts = {
    Commit:
      results.commit && results.commit + (results.dirty ? "-dirty (uncommitted changes)" : ""),
    Against: results.against,
    Date: dateOf(results) && `${dateOf(results)} UTC`,
    Machine: results.machine || "not recorded",
    Configuration: results.config,
    Compiler: results.compiler,
    Shard: results.shard && `${results.shard.index} of ${results.shard.count}`,
  };
  for (const [name, value] of Object.entries(facts)) {
    if (value) byId("run").append(html("dt", {}, name), html("dd", {}, value));
  }
}

/**
 * Shows the parts that follow the suite filter. The whole run's tally stays, so that a filter
 * never hides why the run failed.
 * @param {string} suite empty for all
 */
export function showSuite(suite) {
  const own = data.tallies.find((tally) => suite && tally.suite === suite);
  byId("tally").textContent = own
    ? `Suite ${suite}: ${own.text}. The whole run: ${data.tally}`
    : data.tally;
  /** @type {SuiteTest} What has no suite concerns them all. */
  const isShown = (item) => !suite || !item.suite || item.suite === suite;
  showMeans(isShown);
  showProblems(isShown);
  showAcceptLines(isShown);
  showGuards(isShown);
}

export function showSummary() {
  const { outcome, figures } = data.results;
  const compared = figures.some(({ verdict }) => ["ok", "improved", "accepted"].includes(verdict));
  const doubt = compared ? "an unjudged figure looks worse than its limit" : "nothing was compared";
  const [sign, tone, words] = {
    passed: ["✓", "good", "Benchmarks passed"],
    inconclusive: ["!", "warn", `Benchmarks inconclusive: ${doubt}`],
    failed: ["✕", "bad", "Benchmarks failed"],
  }[outcome];
  document.title = `Benchgate ${outcome}: ${data.tally}`;
  byId("mark").append(sign);
  byId("mark").className = tone;
  byId("result").textContent = words;
  byId("about-pairs").hidden = !figures.some((figure) => figure.paired);
  byId("confidence").textContent = data.confidence;
  showGateChanges();
  showRun();
}
