import { get } from "../../api/client.js";
import { html, patch } from "../../core/dom.js";
import * as format from "../../core/format.js";
import { History } from "../../core/history.js";
import { linkTo } from "../../core/route.js";
import { card, meter, notice } from "../../ui/parts.js";
import { table } from "../../ui/table.js";
import { createTrends } from "../../ui/trends.js";
import {
  contentColumns,
  inListOrder,
  labelOf,
  serverName,
  stateBadges,
  troubleOf,
} from "../servers.js";
import { recordPool } from "./figures.js";

/** @import { Ring, ServerReading } from "../../api/types.js" */
/** @import { Figures } from "../../core/history.js" */
/** @import { Context } from "../../shell/views.js" */
/** @import { Trend } from "../../ui/trends.js" */

const { bytes, compact, count, ifKnown, percent, perSecond, rateOf } = format;

/** @type {Trend[]} */
const TRENDS = [
  {
    title: "Hit rate",
    series: [{ figure: "hitRate" }],
    format: percent,
    axisFormat: format.roundPercent,
    top: () => 1,
    note: ({ hitRate, misses }) =>
      hitRate === null && misses === 0 ? "no reads" : rateOf(misses, "misses"),
  },
  {
    title: "Requests",
    series: [{ figure: "requests" }],
    format: perSecond,
    axisFormat: compact,
    note: ({ clients }) => `on ${count(clients ?? 0, "connection")}`,
  },
  {
    title: "Latency of the servers",
    series: [
      { figure: "median", name: "median" },
      { figure: "p99", name: "p99" },
    ],
    format: format.latency,
  },
  {
    title: "Memory",
    series: [{ figure: "used" }],
    format: bytes,
    top: ({ limit }) => limit,
    note: ({ limit, items }) =>
      `${limit ? `of ${bytes(limit)}, ` : ""}${ifKnown(items, compact)} keys`,
  },
  { title: "Evictions", series: [{ figure: "evictions" }], format: perSecond, axisFormat: compact },
  {
    title: "Errors",
    series: [{ figure: "errors" }],
    format: perSecond,
    axisFormat: compact,
    note: ({ timeouts }) => rateOf(timeouts, "timeouts"),
  },
];

/** @param {Context} context */
export function openOverview({ pool }) {
  const history = new History();
  const trends = createTrends(history, TRENDS);
  const alerts = html("div", { class: "stack", role: "status" });
  const list = html("div");

  async function load() {
    const [traffic, { servers }, ring] = await Promise.all([
      get("traffic", { pool }),
      get("servers", { pool }),
      get("ring", { pool }),
    ]);
    recordPool(history, traffic, servers);
    trends.draw();
    patch(alerts, alertsOf(ring));
    patch(list, serverList(ring, servers, history.samples.at(-1)?.figures ?? {}));
  }

  return { element: html("div", { class: "stack" }, alerts, trends.element, list), load };
}

/** @param {Ring} ring */
function alertsOf(ring) {
  const troubled = ring.servers.filter(troubleOf).length;
  const link = () => html("a", { href: linkTo("ring") }, "See the ring");
  const verb = troubled === 1 ? "is" : "are";
  return [
    troubled > 0 && notice("bad", `${count(troubled, "server")} ${verb} not serving.`, link()),
    ring.step !== null && notice("info", "The ring is changing.", link()),
  ];
}

/**
 * @param {Ring} ring
 * @param {ServerReading[]} readings
 * @param {Figures} now
 */
function serverList({ servers }, readings, now) {
  const busiest = Math.max(...servers.map(({ address }) => now[`requests ${address}`] ?? 0));
  return card(
    { title: "Servers" },
    table("Servers", inListOrder(servers), labelOf, [
      { title: "Server", kind: "wide", cell: (each) => serverName(each, servers) },
      { title: "State", cell: stateBadges },
      { title: "Share", kind: "number", cell: ({ share }) => percent(share) },
      {
        title: "Requests",
        kind: "number",
        cell: ({ address }) => {
          const rate = now[`requests ${address}`];
          return meter((rate ?? 0) / busiest, ifKnown(rate, perSecond));
        },
      },
      ...contentColumns(readings),
      {
        title: "Evictions",
        kind: "number",
        cell: ({ address }) => ifKnown(now[`evictions ${address}`], perSecond),
      },
    ]),
  );
}
