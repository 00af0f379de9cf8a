import { get } from "../../api/client.js";
import { html, patch } from "../../core/dom.js";
import {
  bytes,
  compact,
  count,
  percent,
  perSecond,
  rateOf,
  roundPercent,
} from "../../core/format.js";
import { History } from "../../core/history.js";
import { card } from "../../ui/parts.js";
import { table } from "../../ui/table.js";
import { createTrends } from "../../ui/trends.js";
import { contentColumns, labelOf, serverName } from "../servers.js";

/** @import { ServerReading } from "../../api/types.js" */
/** @import { Trend } from "../../ui/trends.js" */

/** @type {Trend[]} */
const TRENDS = [
  {
    title: "Hit rate",
    series: [{ figure: "hitRate" }],
    format: percent,
    axisFormat: roundPercent,
    top: () => 1,
    note: ({ hits }) => rateOf(hits, "hits"),
  },
  { title: "Memory", series: [{ figure: "used" }], format: bytes, top: ({ limit }) => limit },
  { title: "Evictions", series: [{ figure: "evictions" }], format: perSecond, axisFormat: compact },
];

/** For a process that has nodes but no router. */
export function openNodes() {
  const history = new History();
  const trends = createTrends(history, TRENDS);
  const list = html("div");

  async function load() {
    const { nodes } = await get("nodes");
    /** @param {"hits" | "misses" | "evictions" | "usedBytes" | "limitBytes"} name */
    const total = (name) => nodes.reduce((sum, { figures }) => sum + (figures?.[name] ?? 0), 0);
    const totals = { hits: total("hits"), misses: total("misses"), evictions: total("evictions") };
    history.record(totals, (interval) => ({
      hitRate: interval.share(["hits"], ["misses"]),
      hits: interval.rate("hits"),
      evictions: interval.rate("evictions"),
      used: total("usedBytes"),
      limit: total("limitBytes"),
    }));
    trends.draw();
    patch(list, nodeList(nodes));
  }

  return { element: html("div", { class: "stack" }, trends.element, list), load };
}

/** @param {ServerReading[]} nodes */
function nodeList(nodes) {
  return card(
    { title: "Nodes", hint: "The ring that they belong to is on its router's console." },
    table("Nodes", nodes, labelOf, [
      { title: "Node", kind: "wide", cell: (node) => serverName(node, nodes) },
      {
        title: "Clients",
        cell: ({ figures, problem }) =>
          figures ? count(figures.connections, "connection") : problem,
      },
      ...contentColumns(nodes),
    ]),
  );
}
