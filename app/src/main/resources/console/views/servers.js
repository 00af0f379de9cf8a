/** How the views name a cache server and show its state. */

import { html } from "../core/dom.js";
import { bytes, ifKnown, number, UNKNOWN } from "../core/format.js";
import { badge, meter } from "../ui/parts.js";

/** @import { Member, Server, ServerFigures, ServerReading } from "../api/types.js" */
/** @import { Column } from "../ui/table.js" */

const COLOURS = 8;

/** With more servers, colours would tell none apart and a failed one would be lost in the list. */
const FEW = 16;

/** @type {Record<Member["health"], ["good" | "warn" | "bad", string]>} */
const HEALTH = {
  answering: ["good", "Answering"],
  silent: ["bad", "Silent"],
  old_data: ["warn", "Old data"],
};

/** @type {Record<Member["role"], ["info" | "warn" | "bad", string] | null>} */
const ROLES = {
  in: null,
  joining: ["info", "Joining"],
  leaving: ["info", "Leaving"],
  restarting: ["warn", "Restarting"],
  fenced: ["bad", "Fenced"],
  out: ["bad", "Out"],
};

/** @param {Server} server */
export function labelOf({ name, address }) {
  return name ?? address;
}

/**
 * @param {Server & {role?: string}} server
 * @param {Server[]} all
 */
export function colourOf(server, all) {
  if (all.length <= FEW) {
    return `series-${all.indexOf(server) % COLOURS}`;
  }
  return server.role === "joining" || server.role === "leaving" ? "series-3" : "series-0";
}

/**
 * In a long list, the servers that are troubled or changing come first.
 *
 * @param {Member[]} members
 */
export function inListOrder(members) {
  /** @param {Member} member */
  const isUsual = ({ health, role }) => Number(health === "answering" && role === "in");
  return members.length <= FEW ? members : members.toSorted((a, b) => isUsual(a) - isUsual(b));
}

/**
 * Returns what is wrong with a server, in a word, or null.
 *
 * @param {Member} member
 */
export function troubleOf({ health, role }) {
  if (["restarting", "fenced", "out"].includes(role)) {
    return role;
  }
  return health === "answering" ? null : HEALTH[health][1].toLowerCase();
}

/**
 * @param {Server} server
 * @param {Server[]} all
 */
export function serverName(server, all) {
  return html(
    "span",
    { class: "server" },
    html("span", { class: `swatch ${colourOf(server, all)}` }),
    html("span", {}, labelOf(server), " ", server.name && html("small", {}, server.address)),
  );
}

/** @param {Member} member */
export function stateBadges({ health, role }) {
  const unusual = ROLES[role];
  return [badge(...HEALTH[health]), unusual && badge(...unusual)];
}

/**
 * @param {ServerReading[]} readings
 * @param {Server} server
 */
export function figuresOf(readings, { address }) {
  return readings.find((reading) => reading.address === address)?.figures ?? null;
}

/**
 * The columns for what servers hold.
 *
 * @param {ServerReading[]} readings
 * @returns {Column<Server>[]}
 */
export function contentColumns(readings) {
  return [
    {
      title: "Keys",
      kind: "number",
      cell: (server) => ifKnown(figuresOf(readings, server)?.items, number),
    },
    { title: "Memory", kind: "number", cell: (server) => memoryUse(figuresOf(readings, server)) },
  ];
}

/** @param {ServerFigures | null} figures */
function memoryUse(figures) {
  if (!figures) {
    return UNKNOWN;
  }
  const { usedBytes, limitBytes } = figures;
  return limitBytes
    ? meter(usedBytes / limitBytes, `${bytes(usedBytes)} of ${bytes(limitBytes)}`)
    : `${bytes(usedBytes)}, no limit`;
}
