// The table of this run's figures.
import { addressOf, permalink } from "./address.js";
import { causeTable } from "./causes.js";
import { changeBar } from "./change_bar.js";
import { historyChart, sparkline } from "./chart.js";
import { copyable, html } from "./dom.js";
import { flameGraph } from "./flame.js";
import { counted, formatter, placeOf } from "./format.js";
import { Listing, opener } from "./listing.js";
import { methodSentences, passedByMinDelta, samplesFromPairs } from "./method.js";
import { badge, data, keyOf, nameOf, verdicts } from "./model.js";
import { samplesPlot } from "./samples.js";
import { shiftList } from "./trends.js";

/** @typedef {{figure: Figure, wording: Wording, urgency: number}} Entry */

const verdictOrder = [...verdicts.keys()];

/** Regressions first, and within a verdict the largest change. */
export const entries = data.results.figures
  .map((figure, place) => ({
    figure,
    wording: data.wording[place],
    urgency: verdictOrder.indexOf(figure.verdict) + 1 / (2 + Math.abs(figure.change ?? 0)),
  }))
  .sort((a, b) => a.urgency - b.urgency);

/** @param {string[]} lines trailers */
export function acceptance(lines) {
  const advice =
    lines.length === 1
      ? "If this is intended, end a commit message with this line, and fill in the reason:"
      : "If the figures' changes are intended, end a commit message with these lines, and fill in the reasons:";
  return html("div", { class: "accept panel" }, html("p", {}, advice), copyable(lines.join("\n")));
}

/**
 * @param {Figure} figure
 * @param {Wording} wording
 * @param {Track | undefined} track
 */
function figureDetails(figure, wording, track) {
  const show = formatter(figure.unit, wording.scale);
  const samples = samplesPlot(figure, show);
  const sentences = methodSentences(figure, wording);
  return html(
    "div",
    {},
    html(
      "p",
      {},
      figure.value === null && figure.baseline === null ? "" : wording.sentence,
      " ",
      html("code", { class: "muted" }, placeOf(figure)),
      " ",
      permalink("figure", ["figure", addressOf(figure)]),
    ),
    wording.accept ? acceptance([wording.accept]) : "",
    sentences.length > 0 ? html("p", { class: "method" }, sentences.join(" ")) : "",
    figure.note ? html("pre", {}, figure.note) : "",
    figure.causes?.length
      ? causeTable(figure.causes, wording.causes ?? [], figure.verdict !== "regressed")
      : "",
    figure.stacks?.length ? flameGraph(figure, show) : "",
    track ? shiftList(track) : "",
    html(
      "div",
      { class: "plots" },
      samples
        ? html("figure", {}, html("figcaption", {}, samplesFromPairs(figure) || "Samples"), samples)
        : "",
      track
        ? html(
            "figure",
            { class: "wide" },
            html("figcaption", {}, `History, ${counted(track.series.values.length, "run")}`),
            historyChart(track),
          )
        : "",
    ),
  );
}

/**
 * @param {string} name another name of the history
 * @returns {Column<Entry>}
 */
function comparisonColumn(name) {
  /** @param {Entry} entry */
  const valueOf = (entry) =>
    entry.figure.comparisons?.find((other) => other.name === name)?.value ?? null;
  return {
    id: `history:${name}`,
    title: name,
    name: "number other",
    key: valueOf,
    cell(entry) {
      const value = valueOf(entry);
      return value === null ? "-" : formatter(entry.figure.unit, entry.wording.scale)(value);
    },
  };
}

/**
 * What the closed row says beside its numbers.
 * @param {Entry} entry
 */
function rowRemark({ figure, wording }) {
  const remarks = [
    passedByMinDelta(figure) ? "passes by MIN_DELTA" : "",
    wording.remark?.split("\n")[0],
  ];
  const text = remarks.filter(Boolean).join("; ");
  return text && html("div", { class: "remark muted" }, text);
}

/** @param {Map<string, Track>} tracks */
export function figureListing(tracks) {
  const { figures } = data.results;
  const withSuite = figures.some((figure) => figure.suite !== figures[0].suite);
  const others = new Set(
    figures.flatMap((figure) => figure.comparisons ?? []).map((other) => other.name),
  );
  /** @param {Figure} figure */
  const trackOf = (figure) => tracks.get(keyOf(figure));
  /** @type {Column<Entry>[]} */
  const columns = [
    {
      id: "verdict",
      title: "Verdict",
      name: "verdict",
      key: (entry) => entry.urgency,
      cell: ({ figure, wording }) =>
        badge(figure.verdict, wording.verdict + (wording.gain ? `, ${wording.gain}` : "")),
    },
    {
      id: "figure",
      title: "Figure",
      name: "name",
      key: ({ figure }) => `${figure.suite} ${nameOf(figure)}`,
      cell: (entry) => html("div", {}, opener(entry.figure, withSuite), rowRemark(entry)),
    },
    {
      id: "baseline",
      title: figures.some((figure) => figure.baseline_samples || figure.unchanged)
        ? "Reference"
        : "Baseline",
      name: "number",
      key: ({ figure }) => figure.baseline,
      cell: ({ wording }) => wording.baseline,
    },
    {
      id: "now",
      title: "Now",
      name: "number",
      key: ({ figure }) => figure.value,
      cell: ({ wording }) => wording.value,
    },
    ...[...others].map(comparisonColumn),
    {
      id: "change",
      title: "Change",
      name: "number change",
      key: ({ figure }) => figure.change,
      cell: ({ wording }) => wording.change.split(",")[0],
    },
    {
      title: "Against the limit",
      name: "drawing",
      cell: ({ figure, wording }) =>
        html(
          "span",
          {},
          changeBar(figure, wording),
          html("span", { class: "muted" }, wording.limit),
        ),
    },
  ];
  if (tracks.size > 0) {
    columns.push({
      title: "History",
      name: "drawing history",
      cell({ figure }) {
        const track = trackOf(figure);
        return track ? sparkline(track) : "";
      },
    });
  }
  return new Listing(
    "figures",
    columns,
    ({ figure, wording }) => figureDetails(figure, wording, trackOf(figure)),
    200,
  );
}
