import { get } from "../../api/client.js";
import { html, patch } from "../../core/dom.js";
import { bytes, duration, percent, perSecond } from "../../core/format.js";
import { card, empty, literal, meter } from "../../ui/parts.js";
import { table } from "../../ui/table.js";

/** @import { Keys } from "../../api/types.js" */
/** @import { Context } from "../../shell/views.js" */
/** @import { Column } from "../../ui/table.js" */

const LONGEST_UNFOLDED = 64;
const END = 24;

/** @type {Column<{key: string, server: string}>[]} */
const KEY_AND_SERVER = [
  { title: "Key", kind: "wide", cell: ({ key }) => folded(key) },
  { title: "Server", cell: ({ server }) => server },
];

/** @param {Context} context */
export function openKeys({ pool }) {
  const element = html("div", { class: "columns" });

  async function load() {
    const keys = await get("keys", { pool });
    patch(element, hotKeys(keys), largeKeys(keys));
  }

  return { element, load };
}

/** @param {Keys} keys */
function hotKeys({ hot, windowSeconds }) {
  const highest = hot[0]?.perSecond ?? 0;
  return card(
    { title: "Hot keys", hint: `Estimated from a sample of the last ${duration(windowSeconds)}.` },
    hot.length === 0
      ? empty("keys", "No key is hot", "A key shows here once clients ask for it often enough.")
      : table("Hot keys", hot, ({ key }) => key, [
          ...KEY_AND_SERVER,
          { title: "Share", kind: "number", cell: ({ share }) => percent(share) },
          {
            title: "Requests",
            kind: "number",
            cell: (row) => meter(row.perSecond / highest, perSecond(row.perSecond)),
          },
        ]),
  );
}

/** @param {Keys} keys */
function largeKeys({ large }) {
  const highest = large[0]?.bytes ?? 0;
  return card(
    { title: "Large keys", hint: "The largest values of the last five to ten minutes." },
    large.length === 0
      ? empty("keys", "No large key", "A key shows here once a large value is read or written.")
      : table("Large keys", large, ({ key }) => key, [
          ...KEY_AND_SERVER,
          {
            title: "Size",
            kind: "number",
            cell: (row) => meter(row.bytes / highest, bytes(row.bytes)),
          },
        ]),
  );
}

/**
 * A long key shows its two ends until it is opened.
 *
 * @param {string} key
 */
function folded(key) {
  if (key.length <= LONGEST_UNFOLDED) {
    return literal(key);
  }
  const ends = literal(`${key.slice(0, END)}…${key.slice(-END)}`);
  return html("details", {}, html("summary", {}, ends), literal(key));
}
