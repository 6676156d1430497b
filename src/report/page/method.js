// How a figure's numbers came about, in sentences for a reader who has not seen the manual.
import { counted, formatter, percent } from "./format.js";
import { data } from "./model.js";

const pairings = new Map([
  ["alternate", "the two versions ran one after the other, in random order"],
  ["shared-core", "both versions ran at once on one core, and CPU time stood for time"],
  ["lockstep", "both versions were started, and then ran in turns of a few milliseconds"],
]);

/**
 * Whether only MIN_DELTA kept the figure from failing.
 * @param {Figure} figure
 */
export function passedByMinDelta(figure) {
  const { baseline, min_delta = 0, tolerance } = figure;
  if (figure.verdict !== "ok" || baseline === null || figure.value === null) return false;
  if (figure.better === "exact" || min_delta <= tolerance * Math.abs(baseline)) return false;
  const sign = figure.better === "higher" ? -1 : 1;
  if (figure.change === undefined) return sign * (figure.value - baseline) > 0;
  const farEnd = sign > 0 ? figure.paired?.high : figure.paired?.low;
  return sign * (farEnd ?? figure.change) > tolerance;
}

/**
 * @param {Figure} figure
 * @param {Wording} wording
 * @param {Paired} paired
 */
function aboutChange(figure, wording, paired) {
  if (!figure.baseline || figure.value === null) return "";
  const direct = percent((figure.value - figure.baseline) / Math.abs(figure.baseline));
  if (direct === percent(paired.estimate)) return "";
  return (
    `The change, ${percent(paired.estimate)}, is the median of the pairs' own changes, so the ` +
    `machine's drift cancels. ${wording.baseline} and ${wording.value} are each side's median, ` +
    `and differ by ${direct}.`
  );
}

/**
 * @param {Figure} figure
 * @param {Paired} paired
 */
function aboutInterval(figure, { low, high }) {
  const ends = [
    ...(low === null ? [] : [`at least ${percent(low)}`]),
    ...(high === null ? [] : [`at most ${percent(high)}`]),
  ];
  if (ends.length === 0) return "There were too few pairs to bound the true change.";
  const hasSlowRuns = figure.reasons?.some(({ code }) =>
    ["more_slow_runs", "fewer_slow_runs"].includes(code),
  );
  return (
    `The true change${hasSlowRuns ? " of the typical run" : ""} is ${ends.join(" and ")}, ` +
    `${ends.length > 1 ? "each " : ""}with a confidence of ${data.confidence} or more.`
  );
}

/** @param {Paired} paired */
function aboutPairing({ method, pairs, layouts }) {
  const how = pairings.get(method) ?? "both versions were measured side by side";
  return (
    `${counted(pairs, "pair")}, by the method “${method}”: ${how}.` +
    (layouts ? ` Both were linked in ${layouts} layouts, so that luck in linking cancels.` : "")
  );
}

/**
 * Empty unless the samples are fewer than the pairs, as they are across layouts.
 * @param {Figure} figure
 */
export function samplesFromPairs({ paired, samples }) {
  if (!paired?.layouts || samples.length === 0 || samples.length === paired.pairs) return "";
  const size = Math.round(paired.layouts / samples.length);
  return (
    `${counted(paired.pairs, "pair")} give ${counted(samples.length, "sample")}, ` +
    `one for each ${size > 1 ? `block of ${size} layouts` : "layout"}`
  );
}

/** @param {Figure} figure */
function aboutSamples(figure) {
  const origin = samplesFromPairs(figure);
  return origin && `The ${origin}, because pairs in one layout share its luck.`;
}

/**
 * @param {Figure} figure
 * @param {Wording} wording
 */
function aboutMinDelta(figure, wording) {
  const show = formatter(figure.unit, wording.scale);
  return (
    `It passes by MIN_DELTA: a change beyond the tolerance of ` +
    `${Number((figure.tolerance * 100).toPrecision(6))}% fails only if it is also more than ` +
    `${show(figure.min_delta ?? 0, true)}.`
  );
}

/**
 * @param {Figure} figure
 * @param {Wording} wording
 */
export function methodSentences(figure, wording) {
  const { paired } = figure;
  return [
    passedByMinDelta(figure) ? aboutMinDelta(figure, wording) : "",
    ...(paired
      ? [aboutChange(figure, wording, paired), aboutInterval(figure, paired), aboutPairing(paired)]
      : []),
    aboutSamples(figure),
  ].filter(Boolean);
}
