// Each timed case's ratio as a dot, on a bar for its interval. The axis is logarithmic, so that
// twice as slow and twice as fast lie equally far from no change.
import { button, html } from "./dom.js";
import { appendInBatches } from "./table.js";

const ROUND_RATIOS = [1.1, 1.25, 1.5, 2, 3, 5, 10, 20, 50, 100, 1000];
const ROUND_FRACTIONS = [0.9, 0.8, 0.7, 0.5, 0.3, 0.2, 0.1, 0.05, 0.02, 0.01, 0.001];

/**
 * From a ratio to a percentage of the axis. A small change must not fill it, and look large.
 * @param {Timed[]} timings
 */
function axisFor(timings) {
  const MARGIN = 6;
  const least = Math.log(timings.reduce((ratio, { low }) => Math.min(ratio, low), 0.8));
  const most = Math.log(timings.reduce((ratio, { high }) => Math.max(ratio, high), 1.25));
  return (/** @type {number} */ ratio) =>
    MARGIN + ((100 - 2 * MARGIN) * (Math.log(ratio) - least)) / (most - least);
}

/**
 * Outwards from 1, those that leave room for their labels.
 * @param {(ratio: number) => number} at
 */
function ticksOn(at) {
  const LEAST_GAP = 14;
  const ticks = [1];
  for (const candidates of [ROUND_RATIOS, ROUND_FRACTIONS]) {
    let last = 1;
    for (const ratio of candidates) {
      if (Math.abs(at(ratio) - at(last)) < LEAST_GAP || at(ratio) < 4 || at(ratio) > 96) continue;
      ticks.push(ratio);
      last = ratio;
    }
  }
  return ticks;
}

/**
 * @param {Timed[]} timings
 * @param {(text: string) => void} search
 */
export function timingPlot(timings, search) {
  const at = axisFor(timings);
  const ticks = ticksOn(at);
  const mark = (/** @type {string} */ kind, /** @type {number} */ ratio, label = "") =>
    html("span", { class: kind, style: `left: ${at(ratio)}%` }, label);
  const tones = { slower: "regression", faster: "improvement", unclear: "warning", same: "" };
  const rowOf = (/** @type {Timed} */ { scope, figure, result, ratio, low, high }) =>
    html(
      "div",
      { class: `timed ${tones[result]}`, tabindex: -1 },
      button(scope.replace(/^case /, "") || "the workload", () => search(scope), {
        class: "case",
        title: "Show only this case",
      }),
      html(
        "div",
        { class: "track", role: "img", "aria-label": figure },
        ticks.map((tick) => mark(tick === 1 ? "grid unchanged" : "grid", tick)),
        html("span", { class: "interval", style: `left: ${at(low)}%; right: ${100 - at(high)}%` }),
        mark("dot", ratio),
      ),
      html("span", { class: "ratio" }, figure, result === "unclear" && ", unclear"),
    );
  const labels = ticks.map((tick) => mark("tick", tick, `${tick}×`));
  const plot = html(
    "div",
    { class: "plot" },
    html("div", { class: "axis" }, html("div", { class: "track" }, labels)),
  );
  const slowestFirst = [...timings].sort((a, b) => b.ratio - a.ratio);
  appendInBatches(plot, slowestFirst, [20, 200], rowOf);
  const meaning = html("small", {}, "new over old, with its interval; right of 1× is slower");
  return html("section", {}, html("h2", {}, "Measured time", meaning), plot);
}
