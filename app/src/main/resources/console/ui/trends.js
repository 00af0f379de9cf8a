import { html, patch } from "../core/dom.js";
import { bytes, clock, ifKnown } from "../core/format.js";
import { GAP_MILLIS, SPAN_MILLIS } from "../core/history.js";
import { chart, dot, line, roundUp, rule } from "./chart.js";

/** @import { Figures, History, Sample } from "../core/history.js" */
/** @import { Point } from "./chart.js" */

/**
 * One figure, or a few of one unit, over time.
 *
 * @typedef {object} Trend
 * @property {string} title
 * @property {{figure: string, name?: string}[]} series the first is the headline
 * @property {(value: number) => string} format
 * @property {(value: number) => string} [axisFormat]
 * @property {(figures: Figures) => number | null | undefined} [top] of the axis, if it is fixed
 * @property {(figures: Figures) => string} [note]
 */

const MINUTE = 60_000;

/**
 * A row of charts over one history. Pointing at one shows the figures of that moment in all.
 *
 * @param {History} history
 * @param {Trend[]} trends
 */
export function createTrends(history, trends) {
  /** @type {number | null} */
  let pointedAt = null;
  const element = html("div", {
    class: "trends",
    onpointermove: (/** @type {PointerEvent} */ event) => point(placeOf(event)),
    onpointerleave: () => point(null),
  });

  /** @param {number | null} x */
  function point(x) {
    if (x !== pointedAt) {
      pointedAt = x;
      draw();
    }
  }

  function draw() {
    patch(
      element,
      trends.map((trend) => tile(trend, history.samples, pointedAt)),
    );
  }

  return { element, draw };
}

/** @param {PointerEvent} event */
function placeOf({ target, clientX }) {
  const box = target instanceof Element && target.closest(".chart")?.getBoundingClientRect();
  return box ? (clientX - box.left) / box.width : null;
}

/**
 * @param {Trend} trend
 * @param {Sample[]} samples
 * @param {number | null} pointedAt
 */
function tile(trend, samples, pointedAt) {
  const now = samples.at(-1)?.time ?? 0;
  const minutes = Math.max(1, Math.ceil((now - (samples[0]?.time ?? 0)) / MINUTE));
  const span = Math.min(minutes * MINUTE, SPAN_MILLIS);
  /** @param {Sample} sample */
  const xOf = (sample) => 1 - (now - sample.time) / span;
  const shown = samples.findLast((each) => xOf(each) <= (pointedAt ?? 1)) ?? samples[0];
  const figures = shown?.figures ?? {};
  const top = topOf(trend, samples);
  const lines = trend.series.map(({ figure }, series) => {
    const value = figures[figure];
    return [
      line(runsOf(samples, figure, xOf, top), series),
      shown && typeof value === "number" && dot({ x: xOf(shown), y: value / top }, series),
    ];
  });
  const axisFormat = trend.axisFormat ?? trend.format;
  const axes = {
    label: `${trend.title} over the last ${span / MINUTE} min`,
    xTicks: [
      { at: 0, label: `${span / MINUTE} min ago` },
      { at: 1, label: "now" },
    ],
    yTicks: [0, 0.5, 1].map((at) => ({ at, label: at === 0 ? "0" : axisFormat(at * top) })),
  };
  return html(
    "section",
    { class: "card trend" },
    html("h2", {}, trend.title),
    readout(trend, figures),
    chart(axes, lines, shown && pointedAt !== null && rule(xOf(shown), clock(shown.time))),
  );
}

/**
 * @param {Trend} trend
 * @param {Figures} figures
 */
function readout(trend, figures) {
  const values = trend.series.map(({ figure, name }, series) =>
    html(
      "span",
      {},
      html(series === 0 ? "strong" : "b", {}, ifKnown(figures[figure], trend.format)),
      name && [" ", html("span", { class: `legend series-${series}` }, name)],
    ),
  );
  return html("p", { class: "readout" }, values, trend.note?.(figures));
}

/**
 * @param {Trend} trend
 * @param {Sample[]} samples
 */
function topOf(trend, samples) {
  const values = samples.flatMap(({ figures }) => trend.series.map((s) => figures[s.figure] ?? 0));
  const highest = Math.max(0, ...values);
  const fixed = Math.max(0, ...samples.map(({ figures }) => trend.top?.(figures) ?? 0));
  if (fixed > 0) {
    return Math.max(fixed, highest);
  }
  const least = Math.max(highest, 2);
  return (trend.axisFormat ?? trend.format) === bytes
    ? 2 ** Math.ceil(Math.log2(least))
    : roundUp(least);
}

/**
 * @param {Sample[]} samples
 * @param {string} figure
 * @param {(sample: Sample) => number} xOf
 * @param {number} top
 */
function runsOf(samples, figure, xOf, top) {
  /** @type {Point[][]} */
  const runs = [];
  let previousTime = 0;
  for (const sample of samples) {
    const value = sample.figures[figure];
    if (typeof value !== "number") {
      previousTime = 0;
      continue;
    }
    if (sample.time - previousTime > GAP_MILLIS) {
      runs.push([]);
    }
    runs.at(-1)?.push({ x: xOf(sample), y: value / top });
    previousTime = sample.time;
  }
  return runs;
}
