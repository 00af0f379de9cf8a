import { get } from "../../api/client.js";
import { html, patch } from "../../core/dom.js";
import {
  bytes,
  compact,
  count,
  duration,
  ifKnown,
  percent,
  roundPercent,
} from "../../core/format.js";
import { chart, dot, line, rule } from "../../ui/chart.js";
import { badge, card, empty, facts, meter } from "../../ui/parts.js";
import { table } from "../../ui/table.js";

/** @import { Curve } from "../../api/types.js" */
/** @import { Context } from "../../shell/views.js" */

const MOST_TICKS = 4;
const ONE_POINT = 0.01;

/** @param {Context} context */
export function openMemory({ pool }) {
  const element = html("div", { class: "stack" });

  async function load() {
    const report = await get("curve", { pool });
    patch(element, report.state === "ready" ? [estimate(report), sizes(report)] : learning(report));
  }

  return { element, load };
}

/** @param {Curve} report */
function learning({ notes }) {
  return card(
    { title: "Hit rate by memory" },
    empty("memory", "Too early to tell", notes.join(" ")),
  );
}

/** @param {Curve} report */
function estimate(report) {
  const { curve, bestHitRate, memoryFor99Bytes, sampledReads, windowSeconds } = report;
  const enough = curve.find(({ hitRate }) => hitRate >= (bestHitRate ?? 1) - ONE_POINT);
  const sample = `${count(sampledReads, "sampled read")} of the last ${duration(windowSeconds)}`;
  return card(
    { title: "Hit rate by memory", hint: `Estimated from ${sample}.` },
    facts(
      [
        ["Memory now", ifKnown(report.memoryBytes, bytes)],
        ["Hit rate, last minute", ifKnown(report.hitRate, percent)],
        ["With unlimited memory", ifKnown(bestHitRate, percent)],
        ["Within a point of that", ifKnown(enough?.memoryBytes, bytes)],
        ["Memory for 99%", memoryFor99Bytes ? bytes(memoryFor99Bytes) : "Out of reach"],
      ],
      "large",
    ),
    plot(report),
    html(
      "div",
      {},
      report.notes.map((note) => html("p", { class: "muted" }, note)),
    ),
  );
}

/**
 * Memory is on a logarithmic axis. The hit rate's axis begins just below the curve.
 *
 * @param {Curve} report
 */
function plot({ curve, memoryBytes }) {
  const powers = curve.map((point) => Math.log2(point.memoryBytes));
  const lowest = Math.min(...powers);
  const doublings = Math.max(...powers) - lowest || 1;
  const stride = Math.ceil(doublings / MOST_TICKS);
  const ticks = Array.from({ length: MOST_TICKS + 1 }, (_, i) => Math.ceil(lowest) + i * stride);
  const floor = Math.min(Math.floor(5 * Math.min(...curve.map(({ hitRate }) => hitRate))), 4) / 5;
  /** @param {number} size */
  const xOf = (size) => (Math.log2(size) - lowest) / doublings;
  const points = curve.map((point) => ({
    x: xOf(point.memoryBytes),
    y: (point.hitRate - floor) / (1 - floor),
  }));
  return chart(
    {
      label: "The estimated hit rate by memory. The table below has the figures.",
      xTicks: ticks
        .map((power) => ({ at: xOf(2 ** power), label: bytes(2 ** power) }))
        .filter(({ at }) => at <= 1),
      yTicks: [0, 0.25, 0.5, 0.75, 1].map((at) => ({
        at,
        label: roundPercent(floor + at * (1 - floor)),
      })),
    },
    memoryBytes !== null && rule(xOf(memoryBytes), `Now: ${bytes(memoryBytes)}`),
    line([points], 0),
    points.map((point) => dot(point, 0)),
  );
}

/** @param {Curve} report */
function sizes({ curve, memoryBytes: now }) {
  return card(
    { title: "The estimates" },
    table("Hit rate by memory", curve, ({ memoryBytes }) => String(memoryBytes), [
      { title: "Memory", cell: ({ memoryBytes }) => html("b", {}, bytes(memoryBytes)) },
      now !== null && {
        title: "Against now",
        cell: ({ memoryBytes }) =>
          memoryBytes === now ? badge("info", "Now") : `${compact(memoryBytes / now)}×`,
      },
      {
        title: "Hit rate",
        kind: "number",
        cell: ({ hitRate }) => meter(hitRate, percent(hitRate)),
      },
      { title: "Misses", kind: "number", cell: ({ hitRate }) => percent(1 - hitRate) },
    ]),
  );
}
