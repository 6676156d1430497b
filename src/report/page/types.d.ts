// The data that html.cpp writes into the page. `results` is results.json.

interface Place {
  file?: string;
  line?: number;
}

interface Cause extends Place {
  function: string;
  change: number;
}

interface Stack {
  frames: string[];
  baseline: number;
  value: number;
}

interface Paired {
  method: string;
  pairs: number;
  layouts?: number;
  estimate: number;
  low: number | null;
  high: number | null;
}

interface Figure extends Place {
  suite: string;
  row: string;
  metric: string;
  unit: string;
  better: "lower" | "higher" | "exact" | "unknown";
  value: number | null;
  baseline: number | null;
  verdict: string;
  samples: number[];
  baseline_samples?: number[];
  unchanged?: boolean;
  tolerance: number;
  min_delta?: number;
  report_only?: boolean;
  change?: number;
  method?: string;
  paired?: Paired;
  comparisons?: { name: string; value: number | null }[];
  /** Without the causes, and without how to accept the figure. */
  note?: string;
  reasons?: { code: string }[];
  causes?: Cause[];
  stacks?: Stack[];
}

/** The unit to show, where that is not the figure's own, and what a value is multiplied by. */
interface Scale {
  factor: number;
  unit: string;
}

/** A figure in the words that every report uses. */
interface Wording {
  verdict: string;
  baseline: string;
  value: string;
  change: string;
  limit: string;
  sentence: string;
  /** "faster", for a sure gain within the tolerance. */
  gain?: string;
  /** What the source says of a figure that has not failed, such as its label. */
  remark?: string;
  /** The trailer that would accept the figure. */
  accept?: string;
  scale?: Scale;
  /** Each cause's change. */
  causes?: string[];
}

interface Run {
  commit: string;
  dirty?: boolean;
  unix_time?: number;
  machine: string;
}

interface Guard extends Place {
  suite: string;
  name: string;
  passed: boolean;
  skipped?: boolean;
  message: string;
}

interface Results extends Run {
  outcome: "passed" | "inconclusive" | "failed";
  config?: string;
  compiler?: string;
  against?: string;
  shard?: { index: number; count: number };
  figures: Figure[];
  guards: Guard[];
  problems: { suite: string; name: string; message: string }[];
  notes: string[];
}

interface Series {
  suite: string;
  row: string;
  metric: string;
  unit: string;
  scale?: Scale;
  values: number[];
  /** For each value, how many runs on from the previous one's it was measured. */
  gaps: number[];
}

/** A step or a creep. Indices count the values of its series. */
interface Shift {
  series: number;
  index: number;
  from: number;
  to: number;
  before: number;
  after: number;
  change: number | null;
  direction: "worse" | "better" | "changed";
  cause: string;
  text: string;
  /** The command that would bisect a step. */
  bisect?: string;
}

interface Timeline {
  name: string;
  runs: Run[];
  series: Series[];
  steps: Shift[];
  creeps: Shift[];
}

interface PageData {
  results: Results;
  tally: string;
  /** Each suite's, if the run has several. */
  tallies: { suite: string; text: string }[];
  wording: Wording[];
  /** The least confidence of either end of an interval: "99%". */
  confidence: string;
  means: { suite: string; text: string }[];
  gate: { subject: string; text: string }[];
  timelines: Timeline[];
}

/** A series, ready to draw. With `current`, its last point is this run, which is not stored. */
interface Track {
  series: Series;
  values: number[];
  runs: Run[];
  steps: Shift[];
  creeps: Shift[];
  current: boolean;
}

/** A function as called by one path. Costs include what it calls, but for `ownChange`. */
interface Frame {
  name: string;
  caller: Frame | null;
  /** The widest first. */
  callees: Frame[];
  depth: number;
  baseline: number;
  value: number;
  ownChange: number;
  /** In the figure's unit, like `width`. */
  start: number;
  width: number;
}

interface Column<Item> {
  /** Its name in the address, if it sorts. */
  id?: string;
  title: string;
  /** The class of its cells. */
  name: string;
  cell(item: Item): Node | string;
  /** Sorts upwards first. Items with no key come last either way. */
  key?(item: Item): number | string | null | undefined;
}
