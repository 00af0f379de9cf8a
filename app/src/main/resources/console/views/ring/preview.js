import { html } from "../../core/dom.js";
import { bytes, count, duration, number, percent } from "../../core/format.js";
import { facts, notice } from "../../ui/parts.js";
import { table } from "../../ui/table.js";
import { ringPicture } from "./picture.js";

/** @import { Outcome } from "../../api/types.js" */

/**
 * What a change would do.
 *
 * @param {Outcome} outcome of its plan
 * @param {number} rate in keys a second, or 0 for no limit
 */
export function preview({ plan, servers }, rate) {
  const { totalKeys = 0, transfers = [], warnings = [] } = plan ?? {};
  const keys = transfers.reduce((sum, transfer) => sum + transfer.keys, 0);
  const size = transfers.reduce((sum, transfer) => sum + transfer.bytes, 0);
  return [
    warnings.map((warning) => notice("warn", warning)),
    servers && ringPicture(servers),
    keys === 0
      ? html("p", {}, "There are no keys to move.")
      : [
          facts([
            ["To move", `${number(keys)} of ${count(totalKeys, "key")}`],
            ["Share and size", `${percent(keys / Math.max(keys, totalKeys))}, ${bytes(size)}`],
            ["Moving takes", rate === 0 ? "No speed limit" : `About ${duration(keys / rate)}`],
          ]),
          table("Keys to move", transfers, ({ from, to }) => `${from} ${to}`, [
            { title: "From", cell: ({ from }) => from },
            { title: "To", cell: ({ to }) => to },
            { title: "Keys", kind: "number", cell: (transfer) => number(transfer.keys) },
            { title: "Size", kind: "number", cell: (transfer) => bytes(transfer.bytes) },
          ]),
        ],
  ];
}
