// A differential flame graph, with the outermost frame on top.
import { framesOf, pathTo } from "./call_tree.js";
import { button, html } from "./dom.js";

/** As a share of the graph. Narrower frames are reached by zooming, or from their caller's list. */
const narrowestFrame = 0.01;
/** As a share of a frame. A smaller change gets no mark. */
const leastMarkedChange = 0.02;

/** @param {Frame} frame */
function lookOf(frame) {
  const change = frame.value - frame.baseline;
  if (Math.abs(change) <= frame.width * leastMarkedChange) return { kind: "level", sign: "" };
  return change > 0 ? { kind: "grew", sign: "▲ " } : { kind: "shrank", sign: "▼ " };
}

class FlameGraph {
  /**
   * @param {Stack[]} stacks
   * @param {(value: number) => string} show
   * @param {boolean} isGain
   */
  constructor(stacks, show, isGain) {
    const frames = framesOf(stacks);
    this.show = show;
    this.root = frames[0];
    this.zoomed = this.root;
    this.chosen = this.root;
    /** @type {Map<Frame, HTMLElement>} */
    this.drawn = new Map();
    this.graph = html("div", {
      class: "flame-graph",
      role: "toolbar",
      "aria-label": "Flame graph. Arrow keys move, Enter zooms in, Escape zooms out.",
    });
    this.graph.onkeydown = (event) => this.obey(event);
    this.readout = html("div", { class: "flame-readout" });
    const sign = isGain ? -1 : 1;
    this.largest = frames.reduce((a, b) => (sign * b.ownChange > sign * a.ownChange ? b : a));
    this.largestLabel = isGain ? "Largest saving" : "Largest growth";
    this.element = html(
      "div",
      { class: "flame" },
      html(
        "div",
        { class: "toolbar" },
        button(this.largestLabel, () => this.choose(this.largest)),
        button("Zoom out", () => this.zoom(this.zoomed.caller ?? this.root)),
        button("Show all", () => this.zoom(this.root)),
      ),
      this.graph,
      this.readout,
    );
    this.draw();
    this.describe();
  }

  /** @param {number} change */
  signed(change) {
    return (change > 0 ? "+" : "") + this.show(change);
  }

  /** @param {Frame} frame */
  numbersOf(frame) {
    const change = this.signed(frame.value - frame.baseline);
    const sides = `${this.show(frame.baseline)} → ${this.show(frame.value)}`;
    return `${sides}, ${change}; ${this.signed(frame.ownChange)} in itself`;
  }

  /**
   * @param {Frame} frame
   * @param {number} left as a share of the graph, like `width`
   * @param {number} width
   */
  addFrame(frame, left, width) {
    const { kind, sign } = lookOf(frame);
    const change = frame.value - frame.baseline;
    const text = `${frame.name}: ${this.numbersOf(frame)}`;
    const box = html(
      "button",
      { type: "button", class: `frame ${kind}`, tabindex: -1, title: text, "aria-label": text },
      html("span", {}, sign, frame.name),
      html("span", {}, sign && this.signed(change)),
    );
    box.classList.toggle("caller", frame.depth < this.zoomed.depth);
    box.style.left = `${left * 100}%`;
    box.style.width = `${width * 100}%`;
    box.style.setProperty("--depth", String(frame.depth));
    box.style.setProperty("--changed", `${Math.min(1, Math.abs(change) / frame.width) * 100}%`);
    box.onclick = () => this.zoom(frame);
    this.drawn.set(frame, box);
  }

  draw() {
    this.drawn.clear();
    for (const frame of pathTo(this.zoomed)) this.addFrame(frame, 0, 1);
    const { start, width } = this.zoomed;
    const waiting = [...this.zoomed.callees];
    for (const frame of waiting) {
      if (!(frame.width / width >= narrowestFrame)) continue;
      this.addFrame(frame, (frame.start - start) / width, frame.width / width);
      waiting.push(...frame.callees);
    }
    const deepest = [...this.drawn.keys()].reduce((most, { depth }) => Math.max(most, depth), 0);
    this.graph.style.setProperty("--rows", String(deepest + 1));
    this.graph.replaceChildren(...this.drawn.values());
  }

  /** Marks the chosen frame, and gives its whole text, which a narrow frame has no room for. */
  describe() {
    const { chosen } = this;
    for (const [frame, box] of this.drawn) {
      if ((box.tabIndex === 0) === (frame === chosen)) continue;
      box.tabIndex = frame === chosen ? 0 : -1;
      box.classList.toggle("chosen", frame === chosen);
    }
    const callees = chosen.callees.map((callee) =>
      button(
        `${lookOf(callee).sign}${callee.name} ${this.signed(callee.value - callee.baseline)}`,
        () => this.zoom(callee),
      ),
    );
    this.readout.replaceChildren(
      html("p", {}, html("code", {}, chosen.name)),
      html("p", {}, this.numbersOf(chosen)),
      callees.length > 0 ? html("div", { class: "callees" }, "Calls", ...callees) : "",
    );
  }

  /** @param {Frame} frame */
  choose(frame) {
    // Its callers are tried first, so that it is seen among its neighbours.
    for (const ancestor of this.drawn.has(frame) ? [] : pathTo(frame)) {
      if (ancestor !== frame && !(frame.width / ancestor.width >= narrowestFrame)) continue;
      this.zoomed = ancestor;
      this.draw();
      break;
    }
    this.chosen = frame;
    this.describe();
    this.drawn.get(frame)?.focus();
  }

  /** @param {Frame} frame */
  zoom(frame) {
    this.zoomed = frame;
    this.draw();
    this.choose(frame);
  }

  /** @param {KeyboardEvent} event */
  obey(event) {
    if (event.altKey || event.ctrlKey || event.metaKey) return;
    if (event.key === "Escape") return this.zoom(this.zoomed.caller ?? this.root);
    const siblings = this.chosen.caller?.callees ?? [];
    const place = siblings.indexOf(this.chosen);
    const moves = new Map([
      ["ArrowUp", this.chosen.caller],
      ["ArrowDown", this.chosen.callees[0]],
      ["ArrowLeft", siblings[place - 1]],
      ["ArrowRight", siblings[place + 1]],
      ["Home", this.root],
    ]);
    if (!moves.has(event.key)) return;
    event.preventDefault();
    this.choose(moves.get(event.key) ?? this.chosen);
  }
}

/**
 * Why the graph's button and the table of causes lead to different functions, if they do.
 * @param {FlameGraph} graph
 * @param {Cause} [cause] the table's first
 */
function disagreement({ largest, largestLabel }, cause) {
  if (!cause || cause.function === largest.name) return "";
  return html(
    "p",
    { class: "legend disagreement" },
    `“${largestLabel}” goes to `,
    html("code", {}, largest.name),
    ", the single frame whose own cost changed most. The table starts with ",
    html("code", {}, cause.function),
    " because it counts otherwise: it charges library code to your function that called it, " +
      "adds up all the paths to a function, and leaves out noise and work that only moved.",
  );
}

/**
 * @param {Figure} figure
 * @param {(value: number) => string} show
 */
export function flameGraph({ stacks = [], causes, verdict }, show) {
  const graph = new FlameGraph(stacks, show, ["ok", "improved"].includes(verdict));
  return html(
    "figure",
    { class: "part" },
    html("figcaption", {}, "Flame graph"),
    html(
      "p",
      { class: "legend" },
      "Each function stands above those that it calls, and is as wide as its cost. ▲ and stripes " +
        "mark the part that was added, ▼ and dots the part that went. Choose a frame to zoom in; " +
        "arrow keys move between frames, and a deep graph scrolls.",
    ),
    disagreement(graph, causes?.[0]),
    graph.element,
  );
}
