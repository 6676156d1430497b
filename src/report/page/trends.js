// The table of steps and creeps.
import { historyChart } from "./chart.js";
import { html } from "./dom.js";
import { commitOf, dateOf, formatter } from "./format.js";
import { Listing, opener } from "./listing.js";
import { nameOf, toneOf, weightOf } from "./model.js";

/** @typedef {{track: Track, shift: Shift, kind: string}} Finding */

/** @param {Map<string, Track>} tracks */
export function findingsOf(tracks) {
  return [...tracks.values()].flatMap((track) => [
    ...track.steps.map((shift) => ({ track, shift, kind: "step" })),
    ...track.creeps.map((shift) => ({ track, shift, kind: "creep" })),
  ]);
}

/** @param {Finding[]} findings */
export function trendListing(findings) {
  const withSuite = findings.some(
    ({ track }) => track.series.suite !== findings[0].track.series.suite,
  );
  /** @param {"before" | "after"} side */
  const level = (side) => ({
    title: side === "before" ? "Before" : "After",
    name: "number",
    key: (/** @type {Finding} */ { shift }) => shift[side],
    cell: (/** @type {Finding} */ { track, shift }) =>
      formatter(track.series.unit, shift.after)(shift[side]),
  });
  /** @type {Column<Finding>[]} */
  const columns = [
    {
      title: "What",
      name: "verdict",
      key: ({ shift }) => weightOf(shift),
      cell: ({ shift, kind }) =>
        html("span", { class: `badge wraps ${toneOf(shift)}` }, `${kind} ${shift.text}`),
    },
    {
      title: "Figure",
      name: "name",
      key: ({ track }) => `${track.series.suite} ${nameOf(track.series)}`,
      cell: ({ track }) => opener(track.series, withSuite),
    },
    level("before"),
    level("after"),
    {
      title: "Since",
      name: "number",
      key: ({ track, shift }) => track.runs[shift.index].unix_time,
      cell: ({ track, shift }) => dateOf(track.runs[shift.index]).slice(0, 10),
    },
    {
      title: "Commits",
      name: "commits",
      cell: ({ track, shift }) =>
        html("code", {}, `${commitOf(track.runs[shift.from])}..${commitOf(track.runs[shift.to])}`),
    },
  ];
  return new Listing("trends", columns, ({ track }) => historyChart(track), 20);
}
