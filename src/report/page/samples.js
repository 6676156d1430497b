// Both sides' samples on one axis.
import { limitOf } from "./change_bar.js";
import { fitted, svg } from "./dom.js";
import { counted, scaleOf } from "./format.js";

const mostDots = 300;

/**
 * @param {Figure} figure
 * @param {(value: number, bare?: boolean) => string} show
 * @param {number} width
 */
function drawSamples(figure, show, width) {
  const sides = [
    {
      name: figure.baseline_samples ? "reference" : "baseline",
      tone: "plain",
      value: figure.baseline,
      samples: figure.baseline_samples ?? [],
    },
    { name: "now", tone: "accent", value: figure.value, samples: figure.samples },
  ].filter((side) => side.value !== null || side.samples.length > 0);
  const values = sides.flatMap((side) =>
    side.value === null ? side.samples : [...side.samples, side.value],
  );
  const share = limitOf(figure);
  const limit =
    share === null || figure.baseline === null
      ? null
      : figure.baseline + Math.abs(figure.baseline) * (figure.better === "lower" ? share : -share);
  const x = scaleOf(limit === null ? values : [...values, limit], 76, width - 28);
  const rowHeight = 130 / sides.length;
  const bottom = 156;
  const label = sides
    .map((side) => `${side.name}: ${counted(side.samples.length, "sample")}`)
    .join(", ");
  const plot = svg("svg", { width, height: 180, role: "img", "aria-label": label });
  for (const tick of x.ticks(Math.max(2, Math.floor(width / 130)))) {
    plot.append(
      svg("path", { class: "grid", d: `M${x.at(tick)} 22V${bottom}` }),
      svg("text", { x: x.at(tick), y: bottom + 17, "text-anchor": "middle" }, show(tick, true)),
    );
  }
  if (limit !== null) {
    plot.append(
      svg("path", { class: "limit", d: `M${x.at(limit)} 18V${bottom}` }),
      svg("text", { x: x.at(limit), y: 13, "text-anchor": "middle" }, "limit"),
    );
  }
  sides.forEach((side, place) => {
    const y = 24 + rowHeight * (place + 0.5);
    const group = svg(
      "g",
      { class: side.tone },
      svg("text", { class: "strong", x: 0, y: side.samples.length > 0 ? y - 2 : y + 4 }, side.name),
      svg("text", { x: 0, y: y + 13 }, side.samples.length > 0 ? `n = ${side.samples.length}` : ""),
    );
    const stride = Math.ceil(side.samples.length / mostDots);
    side.samples.forEach((sample, i) => {
      if (i % stride !== 0) return;
      // Steps of the golden ratio spread equal samples evenly, and the same way every time.
      const jitter = (((i * 0.618 + 0.5) % 1) - 0.5) * 30;
      group.append(
        svg(
          "circle",
          { class: "sample", cx: x.at(sample), cy: y + jitter, r: 3.5 },
          svg("title", {}, show(sample)),
        ),
      );
    });
    if (side.value !== null) {
      group.append(
        svg(
          "path",
          { class: "value", d: `M${x.at(side.value)} ${y - 22}v44` },
          svg("title", {}, show(side.value)),
        ),
      );
    }
    plot.append(group);
  });
  return [plot];
}

/**
 * @param {Figure} figure
 * @param {(value: number, bare?: boolean) => string} show
 */
export function samplesPlot(figure, show) {
  if (figure.samples.length === 0 && !figure.baseline_samples) return null;
  return fitted("samples", (width) => drawSamples(figure, show, width));
}
