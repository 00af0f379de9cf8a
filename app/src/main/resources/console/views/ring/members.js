import { number, percent } from "../../core/format.js";
import { button } from "../../ui/forms.js";
import { fromTo } from "../../ui/parts.js";
import { table } from "../../ui/table.js";
import { contentColumns, inListOrder, labelOf, serverName, stateBadges } from "../servers.js";

/** @import { Member, Ring, ServerReading } from "../../api/types.js" */

/**
 * @param {Ring} ring
 * @param {ServerReading[]} readings
 * @param {(change: "weight" | "remove", member: Member) => void} propose
 */
export function memberTable(ring, readings, propose) {
  const { servers } = ring;
  /**
   * @param {string} verb
   * @param {"weight" | "remove"} change
   * @param {Member} member
   */
  const offer = (verb, change, member) =>
    button(verb, () => propose(change, member), {
      "aria-label": `${verb} ${labelOf(member)}`,
      "aria-disabled": String(ring.step !== null),
    });
  return table("Servers", inListOrder(servers), labelOf, [
    { title: "Server", kind: "wide", cell: (each) => serverName(each, servers) },
    { title: "State", cell: stateBadges },
    {
      title: "Weight",
      kind: "number",
      cell: (each) => fromTo(number(each.weight), number(each.weightAfter)),
    },
    {
      title: "Share",
      kind: "number",
      cell: (each) => fromTo(percent(each.share), percent(each.shareAfter)),
    },
    ...contentColumns(readings),
    ring.coordinated && {
      title: "Actions",
      kind: "actions",
      cell: (each) => [offer("Reweight", "weight", each), offer("Remove", "remove", each)],
    },
  ]);
}
