import { get } from "../../api/client.js";
import { html, patch } from "../../core/dom.js";
import { bytes, count, ifKnown, percent, roundPercent } from "../../core/format.js";
import { chart, dot, line, rule } from "../../ui/chart.js";
import { badge, card, empty, facts, meter } from "../../ui/parts.js";
import { table } from "../../ui/table.js";

/** @import { Curve } from "../../api/types.js" */
/** @import { Context } from "../../shell/views.js" */

const MOST_TICKS = 4;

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
function learning({ notes, sampledReads }) {
  return card(
    { title: "Hit rate by memory", hint: `${count(sampledReads, "read")} sampled so far.` },
    empty("memory", "Too early to tell", notes.join(" ")),
  );
}

/** @param {Curve} report */
function estimate(report) {
  return card(
    { title: "Hit rate by memory", hint: `From ${count(report.sampledReads, "sampled read")}.` },
    facts([
      ["Memory now", ifKnown(report.memoryBytes, bytes)],
      ["Hit rate now, measured", ifKnown(report.hitRate, percent)],
      ["With unlimited memory", ifKnown(report.bestHitRate, percent)],
      ["Memory for 99%", report.memoryFor99Bytes ? bytes(report.memoryFor99Bytes) : "Out of reach"],
    ]),
    plot(report),
    html(
      "div",
      {},
      report.notes.map((note) => html("p", { class: "muted" }, note)),
    ),
  );
}

/**
 * Memory is on a logarithmic axis, whose ticks are powers of two.
 *
 * @param {Curve} report
 */
function plot({ curve, memoryBytes, hitRate }) {
  const powers = curve.map((point) => Math.log2(point.memoryBytes));
  const shown = memoryBytes ? [...powers, Math.log2(memoryBytes)] : powers;
  const lowest = Math.floor(Math.min(...shown));
  const doublings = Math.max(Math.ceil(Math.max(...shown)) - lowest, 1);
  const stride = Math.ceil(doublings / MOST_TICKS);
  /** @param {number} size */
  const xOf = (size) => (Math.log2(size) - lowest) / doublings;
  const ticks = Array.from({ length: Math.floor(doublings / stride) + 1 }, (_, i) => i * stride);
  return chart(
    {
      label: "The estimated hit rate by memory. The table below has the figures.",
      xTicks: ticks.map((tick) => ({ at: tick / doublings, label: bytes(2 ** (lowest + tick)) })),
      yTicks: [0, 0.25, 0.5, 0.75, 1].map((at) => ({ at, label: roundPercent(at) })),
    },
    line([curve.map((point) => ({ x: xOf(point.memoryBytes), y: point.hitRate }))], 0),
    memoryBytes !== null && [
      rule(xOf(memoryBytes), `Now: ${bytes(memoryBytes)}`),
      hitRate !== null && dot({ x: xOf(memoryBytes), y: hitRate }, 3),
    ],
  );
}

/** @param {Curve} report */
function sizes({ curve, memoryBytes: now }) {
  return card(
    { title: "The estimates" },
    table("Hit rate by memory", curve, ({ memoryBytes }) => String(memoryBytes), [
      { title: "Memory", kind: "number", cell: ({ memoryBytes }) => bytes(memoryBytes) },
      now !== null && {
        title: "Times the present",
        kind: "number",
        cell: ({ memoryBytes }) =>
          memoryBytes === now ? badge("info", "Now") : `${(memoryBytes / now).toPrecision(2)}×`,
      },
      {
        title: "Hit rate",
        kind: "number",
        cell: ({ hitRate }) => meter(hitRate, percent(hitRate)),
      },
      {
        title: "Reads that miss",
        kind: "number",
        cell: ({ hitRate }) => percent(1 - hitRate),
      },
    ]),
  );
}
