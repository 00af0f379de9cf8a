import { openKeys } from "../views/cache/keys.js";
import { openLocate } from "../views/cache/locate.js";
import { openMemory } from "../views/cache/memory.js";
import { openNodes } from "../views/cache/nodes.js";
import { openOverview } from "../views/cache/overview.js";
import { openQueues } from "../views/queues/queues.js";
import { openRing } from "../views/ring/ring.js";
import { openBalancer } from "../views/traffic/balancer.js";

/** @import { BalancerName, Process } from "../api/types.js" */
/** @import { IconName } from "../ui/icons.js" */

/**
 * @typedef {object} Context
 * @property {string} pool
 * @property {() => void} refresh has the page loaded again at once
 */

/**
 * An open view. It lasts as long as the tab, so its forms and charts outlive a visit to another.
 *
 * @typedef {object} Page
 * @property {HTMLElement} element
 * @property {() => Promise<void>} load
 */

/**
 * @typedef {object} View
 * @property {IconName} path
 * @property {string} group
 * @property {string} title
 * @property {string} summary
 * @property {(process: Process) => boolean} isIn
 * @property {(context: Context) => Page} open
 * @property {boolean} [isOfPool]
 * @property {boolean} [keepsHistory] and so goes on loading behind other views
 */

const OF_POOL = {
  group: "Cache",
  isOfPool: true,
  isIn: (/** @type {Process} */ process) => process.pools.length > 0,
};

/** @type {View[]} */
export const VIEWS = [
  {
    ...OF_POOL,
    path: "overview",
    title: "Overview",
    summary: "What this router's clients get from the pool.",
    open: openOverview,
    keepsHistory: true,
  },
  {
    ...OF_POOL,
    path: "ring",
    title: "Ring",
    summary: "Which servers hold the keys. Change it while it serves.",
    open: openRing,
  },
  {
    ...OF_POOL,
    path: "keys",
    title: "Hot and large keys",
    summary: "The keys that weigh most on their servers.",
    open: openKeys,
  },
  {
    ...OF_POOL,
    path: "locate",
    title: "Find a key",
    summary: "Which server owns a key, whether or not it is stored.",
    open: openLocate,
  },
  {
    ...OF_POOL,
    path: "memory",
    title: "Memory",
    summary: "How much do you need? The hit rate at other sizes, from live traffic.",
    open: openMemory,
  },
  {
    group: "Cache",
    path: "nodes",
    title: "Nodes",
    summary: "The cache servers in this process.",
    isIn: (process) => process.nodes.length > 0 && process.pools.length === 0,
    open: openNodes,
  },
  balancer("edge", "Edge", "The HTTP cache, and the backends behind it."),
  balancer("dns", "DNS", "The queries, and the addresses that they are given."),
  {
    ...balancer("l4", "Kernel balancer", "The backends that the kernel sends flows to."),
    // Each reading starts a program.
    keepsHistory: false,
  },
  {
    group: "Messaging",
    path: "queues",
    title: "Queues",
    summary: "What waits in the broker, and what could not be handled.",
    isIn: (process) => process.queues,
    open: openQueues,
  },
];

/**
 * @param {BalancerName} name
 * @param {string} title
 * @param {string} summary
 * @returns {View}
 */
function balancer(name, title, summary) {
  return {
    group: "Traffic",
    path: name,
    title,
    summary,
    isIn: (process) => process.balancers.includes(name),
    open: (context) => openBalancer(name, context),
    keepsHistory: true,
  };
}
