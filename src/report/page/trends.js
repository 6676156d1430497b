// The table of steps and creeps.
import { addressOf, permalink } from "./address.js";
import { historyChart } from "./chart.js";
import { copyable, html } from "./dom.js";
import { commitOf, dateOf, formatter } from "./format.js";
import { Listing, opener } from "./listing.js";
import { nameOf, toneOf, weightOf } from "./model.js";

/** @typedef {{track: Track, shift: Shift, kind: string}} Finding */

/**
 * @param {Track} track
 * @returns {Finding[]}
 */
export function findingsOf(track) {
  return [
    ...track.steps.map((shift) => ({ track, shift, kind: "step" })),
    ...track.creeps.map((shift) => ({ track, shift, kind: "creep" })),
  ];
}

/** @param {Finding} finding */
export function findingAddress({ track, shift, kind }) {
  return `${addressOf(track.series)}:${kind}${shift.index}`;
}

/** @param {Finding} finding */
function findingLink(finding) {
  return permalink(finding.kind, ["step", findingAddress(finding)]);
}

/** @param {Finding} finding */
function findingBadge({ shift, kind }) {
  return html("span", { class: `badge wraps ${toneOf(shift)}` }, `${kind} ${shift.text}`);
}

/** @param {Finding} finding */
function commitRange({ track, shift }) {
  const ends = [shift.from, shift.to].map((index) => commitOf(track.runs[index]));
  return ends.every(Boolean)
    ? html("code", {}, ends.join(".."))
    : html("span", { class: "muted" }, "commits not recorded");
}

/** @param {Finding} finding */
function bisectLine({ shift }) {
  return shift.bisect ? html("p", { class: "bisect" }, copyable(shift.bisect)) : "";
}

/**
 * A figure's own steps and creeps, the latest first.
 * @param {Track} track
 */
export function shiftList(track) {
  const show = formatter(track.series.unit, track.series.scale);
  const findings = findingsOf(track).sort((a, b) => b.shift.index - a.shift.index);
  if (findings.length === 0) return "";
  const items = findings.map((finding) => {
    const { before, after, index } = finding.shift;
    const date = dateOf(track.runs[index]).slice(0, 10);
    return html(
      "li",
      {},
      findingBadge(finding),
      ` ${show(before)} → ${show(after)}, ${date && `since ${date}, `}`,
      commitRange(finding),
      " ",
      findingLink(finding),
      bisectLine(finding),
    );
  });
  return html("ul", { class: "shifts", "aria-label": "Steps and creeps" }, ...items);
}

/** @param {Finding[]} findings */
export function trendListing(findings) {
  const withSuite = findings.some(
    ({ track }) => track.series.suite !== findings[0].track.series.suite,
  );
  /** @param {"before" | "after"} side */
  const level = (side) => ({
    id: side,
    title: side === "before" ? "Before" : "After",
    name: "number",
    key: (/** @type {Finding} */ { shift }) => shift[side],
    cell: (/** @type {Finding} */ { track, shift }) =>
      formatter(track.series.unit, track.series.scale)(shift[side]),
  });
  /** @type {Column<Finding>[]} */
  const columns = [
    {
      id: "what",
      title: "What",
      name: "verdict",
      key: ({ shift }) => weightOf(shift),
      cell: findingBadge,
    },
    {
      id: "figure",
      title: "Figure",
      name: "name",
      key: ({ track }) => `${track.series.suite} ${nameOf(track.series)}`,
      cell: ({ track }) => opener(track.series, withSuite),
    },
    level("before"),
    level("after"),
    {
      id: "since",
      title: "Since",
      name: "number",
      key: ({ track, shift }) => track.runs[shift.index].unix_time,
      cell: ({ track, shift }) => dateOf(track.runs[shift.index]).slice(0, 10),
    },
    {
      title: "Commits",
      name: "commits",
      cell: commitRange,
    },
  ];
  /** @param {Finding} finding */
  const details = (finding) =>
    html(
      "div",
      {},
      html("p", {}, findingLink(finding)),
      bisectLine(finding),
      historyChart(finding.track, finding.shift),
    );
  return new Listing("trends", columns, details, 20);
}
