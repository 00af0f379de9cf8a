/**
 * Draws a ring. Each arc is as long as its server's share of the keys. Its place on the circle
 * means nothing, since every placement scatters a server's keys.
 */

import { html, svg } from "../../core/dom.js";
import { count, percent } from "../../core/format.js";
import { colourOf, labelOf, troubleOf } from "../servers.js";

/** @import { Member } from "../../api/types.js" */
/** @typedef {{member: Member, colour: string, start: number, share: number}} Arc */
/** @typedef {{radius: number, width: number}} Band */

const WHOLE = { radius: 92, width: 30 };
const BEFORE = { radius: 72, width: 10 };
const AFTER = { radius: 94, width: 26 };
const LABEL_RADIUS = 120;
const LONGEST_LABEL = 16;
const GAP = 0.005;

/** Labels of thinner arcs would run into each other. */
const LEAST_LABELLED_SHARE = 0.07;

/** @param {Member[]} members */
export function ringPicture(members) {
  const before = arcsOf(members, (member) => member.share);
  const after = arcsOf(members, (member) => member.shareAfter);
  const isChanging = members.some((member) => member.share !== member.shareAfter);
  const troubled = members.filter(troubleOf).length;
  const state = troubled > 0 ? `${troubled} not serving` : "all serving";
  const remaining = members.filter(({ role }) => role !== "leaving").length;
  return html(
    "figure",
    { class: "ring" },
    svg(
      "svg",
      {
        viewBox: "-250 -150 500 300",
        role: "img",
        "aria-label": `The shares of ${count(members.length, "server")}, ${state}`,
      },
      hatching(),
      isChanging ? [band(before, BEFORE), band(after, AFTER)] : band(before, WHOLE),
      after.filter(({ share }) => share >= LEAST_LABELLED_SHARE).map(label),
      svg("text", { class: "total middle", y: troubled > 0 ? -6 : 2 }, String(remaining)),
      svg(
        "text",
        { class: "detail middle", y: troubled > 0 ? 12 : 20 },
        remaining === 1 ? "server" : "servers",
      ),
      troubled > 0 && svg("text", { class: "detail middle bad", y: 29 }, state),
    ),
    html(
      "figcaption",
      {},
      isChanging
        ? "Shares of the keys: inside before the change, outside after it."
        : "Each arc is as long as its server's share of the keys.",
    ),
  );
}

/**
 * @param {Member[]} members
 * @param {(member: Member) => number} shareOf
 * @returns {Arc[]}
 */
function arcsOf(members, shareOf) {
  let end = 0;
  return members
    .map((member) => {
      const start = end;
      end += shareOf(member);
      return { member, colour: colourOf(member, members), start, share: shareOf(member) };
    })
    .filter(({ share }) => share > 0);
}

/**
 * @param {Arc[]} arcs
 * @param {Band} band
 */
function band(arcs, { radius, width }) {
  const circles = arcs.map(({ member, colour, start, share }) => {
    const gap = arcs.length > 1 ? Math.min(GAP, share / 4) : 0;
    const trouble = troubleOf(member);
    return svg(
      "circle",
      {
        class: trouble ? "troubled" : colour,
        r: radius,
        pathLength: 1000,
        "stroke-width": trouble ? width + 8 : width,
        "stroke-dasharray": `${1000 * (share - gap)} 2000`,
        "stroke-dashoffset": -1000 * (start + gap / 2),
      },
      svg("title", {}, `${labelOf(member)}: ${percent(share)}${trouble ? `, ${trouble}` : ""}`),
    );
  });
  return svg("g", { transform: "rotate(-90)" }, circles);
}

/** @param {Arc} arc */
function label({ member, start, share }) {
  const angle = 2 * Math.PI * (start + share / 2);
  const x = LABEL_RADIUS * Math.sin(angle);
  const y = -(LABEL_RADIUS + 10) * Math.cos(angle);
  const side = x < 0 ? "end" : "start";
  const name = labelOf(member);
  const half = LONGEST_LABEL / 2;
  const trouble = troubleOf(member);
  return [
    svg(
      "text",
      { class: side, x, y, dy: "-0.2em" },
      name.length > LONGEST_LABEL ? `${name.slice(0, half - 1)}…${name.slice(-half)}` : name,
    ),
    svg(
      "text",
      { class: `detail ${side} ${trouble ? "bad" : ""}`, x, y, dy: "1em" },
      trouble ? `${percent(share)}, ${trouble}` : percent(share),
    ),
  ];
}

/** Marks trouble by more than a colour. */
function hatching() {
  const size = { width: 5, height: 5, patternUnits: "userSpaceOnUse" };
  return svg(
    "pattern",
    { id: "hatching", patternTransform: "rotate(45)", ...size },
    svg("rect", { width: 3.5, height: 5 }),
  );
}
