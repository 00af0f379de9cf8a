/** What each kind of balancer charts. */

import * as format from "../../core/format.js";

/** @import { Balancer, BalancerName } from "../../api/types.js" */
/** @import { Figures, Interval } from "../../core/history.js" */
/** @import { Trend } from "../../ui/trends.js" */

const { bytes, compact, count, perSecond } = format;
const RATE = { format: perSecond, axisFormat: compact };
const BYTE_RATE = { format: (/** @type {number} */ v) => `${bytes(v)}/s`, axisFormat: bytes };

/**
 * @type {Record<BalancerName, {
 *   trends: Trend[],
 *   figures: (report: Balancer, interval: Interval) => Figures,
 * }>}
 */
export const CHARTS = {
  edge: {
    trends: [
      {
        ...RATE,
        title: "Requests",
        series: [{ figure: "requests" }],
        note: ({ connections }) => `on ${count(connections ?? 0, "connection")}`,
      },
      {
        title: "Cache hit rate",
        series: [{ figure: "hitRate" }],
        format: format.percent,
        axisFormat: format.roundPercent,
        top: () => 1,
        note: () => "without bypasses",
      },
      {
        title: "Cache memory",
        series: [{ figure: "used" }],
        format: bytes,
        top: ({ limit }) => limit,
        note: ({ limit }) => (limit ? `of ${bytes(limit)}` : ""),
      },
    ],
    figures: ({ figures, cache }, { rate, share }) => ({
      requests: rate("requests"),
      connections: figures.connections ?? null,
      hitRate: share(["hits", "stale_hits", "collapsed"], ["misses"]),
      used: cache.used_bytes ?? null,
      limit: cache.limit_bytes ?? null,
    }),
  },
  dns: {
    trends: [
      { ...RATE, title: "Answered", series: [{ figure: "answered" }] },
      {
        ...RATE,
        title: "Not answered",
        series: [
          { figure: "unknown", name: "no such name" },
          { figure: "refused", name: "refused" },
        ],
      },
      {
        ...RATE,
        title: "Past the rate limit",
        series: [
          { figure: "dropped", name: "dropped" },
          { figure: "slipped", name: "sent to TCP" },
        ],
      },
    ],
    figures: (_, { rate }) => ({
      answered: rate("answered"),
      unknown: rate("no_such_name"),
      refused: rate("refused"),
      dropped: rate("dropped"),
      slipped: rate("slipped"),
    }),
  },
  l4: {
    trends: [
      { ...BYTE_RATE, title: "Requests", series: [{ figure: "requests" }] },
      { ...BYTE_RATE, title: "Replies through this machine", series: [{ figure: "replies" }] },
    ],
    figures: (_, { rate }) => ({ requests: rate("request_bytes"), replies: rate("reply_bytes") }),
  },
};
