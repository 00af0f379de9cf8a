/**
 * Draws line charts. Places are percentages of the plot, so a chart fits any width while its text
 * keeps its size.
 */

import { svg } from "../core/dom.js";

/** @import { Child } from "../core/dom.js" */

/** @typedef {{x: number, y: number}} Point as parts of 1, from the bottom left */
/** @typedef {{at: number, label: string}} Tick as a part of 1 */

/**
 * @param {{label: string, xTicks: Tick[], yTicks: Tick[]}} axes
 * @param {Child[]} content
 */
export function chart({ label, xTicks, yTicks }, ...content) {
  return svg(
    "svg",
    { class: "chart", role: "img", "aria-label": label },
    yTicks.map((tick) => [
      svg("line", { class: "grid", x1: 0, x2: "100%", y1: down(tick.at), y2: down(tick.at) }),
      svg("text", { class: "end", x: -8, y: down(tick.at), dy: 4 }, tick.label),
    ]),
    xTicks.map((tick) =>
      svg("text", { class: anchor(tick.at), x: across(tick.at), y: "100%", dy: 18 }, tick.label),
    ),
    content,
  );
}

/**
 * @param {Point[][]} runs unbroken stretches of one line
 * @param {number} series which colour; the area under the first is tinted
 */
export function line(runs, series) {
  const drawn = runs.filter((run) => run.length > 0);
  /** @param {Point[]} run */
  const path = (run) => run.map(({ x, y }) => `${x.toFixed(4)},${(1 - y).toFixed(4)}`).join("L");
  const area = drawn.map((run) => `M${run[0]?.x},1L${path(run)}V1Z`).join("");
  return svg(
    "svg",
    { class: `series-${series}`, viewBox: "0 0 1 1", preserveAspectRatio: "none" },
    series === 0 && svg("path", { class: "area", d: area }),
    svg("path", { class: "line", d: drawn.map((run) => `M${path(run)}h0`).join("") }),
  );
}

/**
 * @param {Point} point
 * @param {number} series
 */
export function dot({ x, y }, series) {
  return svg("circle", { class: `dot series-${series}`, cx: across(x), cy: down(y), r: 4 });
}

/**
 * A vertical line across the plot.
 *
 * @param {number} x
 * @param {string} label
 */
export function rule(x, label = "") {
  return svg(
    "g",
    {},
    svg("line", { class: "rule", x1: across(x), x2: across(x), y1: 0, y2: "100%" }),
    svg("text", { class: `mark ${anchor(x)}`, x: across(x), y: -7 }, label),
  );
}

/**
 * Returns a round top for an axis, whose half is round too.
 *
 * @param {number} highest
 */
export function roundUp(highest) {
  const magnitude = 10 ** Math.floor(Math.log10(highest || 1));
  return magnitude * ([1, 2, 3, 4, 6, 8].find((step) => step * magnitude >= highest) ?? 10);
}

/** @param {number} x */
function anchor(x) {
  if (x < 0.05) {
    return "start";
  }
  return x > 0.95 ? "end" : "middle";
}

/** @param {number} x */
function across(x) {
  return `${(100 * x).toFixed(2)}%`;
}

/** @param {number} y */
function down(y) {
  return across(1 - y);
}
