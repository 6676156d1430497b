// A figure's change against its limit. Every row is scaled to its own limit, so the limits line up.
import { svg } from "./dom.js";
import { verdicts } from "./model.js";

const barWidth = 150;
const limitPixels = 24;

/**
 * The interval as shares of the baseline; an end that is not bounded is infinite.
 * @param {Figure} figure
 * @param {number} baseline
 */
function intervalOf(figure, baseline) {
  if (figure.paired) return [figure.paired.low ?? -Infinity, figure.paired.high ?? Infinity];
  if (figure.samples.length < 2) return null;
  const shares = figure.samples.map((sample) => (sample - baseline) / Math.abs(baseline));
  return [shares.reduce((a, b) => Math.min(a, b)), shares.reduce((a, b) => Math.max(a, b))];
}

/**
 * The share by which the figure may move: its tolerance, or its least delta where that is more.
 * @param {Figure} figure
 */
export function limitOf(figure) {
  if (figure.report_only || !figure.baseline || !["lower", "higher"].includes(figure.better))
    return null;
  return Math.max(figure.tolerance, (figure.min_delta ?? 0) / Math.abs(figure.baseline));
}

/**
 * @param {Figure} figure
 * @param {Wording} wording
 */
export function changeBar(figure, wording) {
  if (figure.change === undefined || !figure.baseline || figure.better === "exact") return "";
  const limit = limitOf(figure);
  const centre = barWidth / 2;
  const reach = centre - 6;
  /** @param {number} share */
  const offset = (share) => (share / (limit || 0.1)) * limitPixels;
  /** @param {number} share */
  const x = (share) => centre + Math.max(-reach, Math.min(reach, offset(share)));
  const label = `${wording.change} (limit ${wording.limit})`;
  const bar = svg(
    "svg",
    {
      class: `bar ${verdicts.get(figure.verdict)?.tone}`,
      width: barWidth,
      height: 20,
      role: "img",
      "aria-label": label,
    },
    svg("title", {}, label),
  );
  if (limit !== null) {
    const failing = x(figure.better === "lower" ? limit : -limit);
    bar.append(
      svg("rect", { class: "band", x: x(-limit), y: 1, width: x(limit) - x(-limit), height: 18 }),
      svg("path", { class: "limit", d: `M${failing} 0v20` }),
    );
  }
  bar.append(svg("path", { class: "grid", d: `M0 10H${barWidth}M${centre} 1v18` }));
  const interval = intervalOf(figure, figure.baseline);
  if (interval)
    bar.append(svg("path", { class: "interval", d: `M${x(interval[0])} 10H${x(interval[1])}` }));
  const at = x(figure.change);
  // An arrow in place of the dot says that the change lies beyond the edge.
  const back = -Math.sign(figure.change) * 9;
  bar.append(
    Math.abs(offset(figure.change)) > reach
      ? svg("path", { class: "dot", d: `M${at - back / 2} 10l${back} -5.5v11z` })
      : svg("circle", { class: "dot", cx: at, cy: 10, r: 4 }),
  );
  return bar;
}
