/** The small pieces that every view is made of. */

import { byId, html, svg } from "../core/dom.js";
import { icon } from "./icons.js";

/** @import { Child } from "../core/dom.js" */
/** @import { IconName } from "./icons.js" */

/** @typedef {"good" | "info" | "warn" | "bad"} Tone */

/**
 * @param {{title: string, hint?: Child, actions?: Child}} head
 * @param {Child[]} content
 */
export function card({ title, hint, actions }, ...content) {
  return html(
    "section",
    { class: "card", "data-key": title },
    html(
      "header",
      {},
      html("div", {}, html("h2", {}, title), hint && html("p", { class: "muted" }, hint)),
      actions && html("div", { class: "row" }, actions),
    ),
    content,
  );
}

/**
 * @param {Tone} tone
 * @param {Child} text
 * @param {Child[]} actions
 */
export function notice(tone, text, ...actions) {
  return html("div", { class: `notice ${tone}` }, icon(tone), html("p", {}, text), actions);
}

/**
 * @param {Tone | "plain"} tone
 * @param {string} text
 */
export function badge(tone, text) {
  return html("span", { class: `badge ${tone}` }, text);
}

/**
 * Stands where there is nothing to list, and says why.
 *
 * @param {IconName} picture
 * @param {string} title
 * @param {Child} explanation
 */
export function empty(picture, title, explanation) {
  return html(
    "div",
    { class: "empty" },
    icon(picture),
    html("strong", {}, title),
    html("p", { class: "muted" }, explanation),
  );
}

export function loading() {
  return html("p", { class: "loading muted", role: "status" }, "Loading…");
}

/**
 * @param {[label: string, value: Child][]} entries
 * @param {"small" | "large"} size
 */
export function facts(entries, size = "small") {
  return html(
    "dl",
    { class: `facts ${size}` },
    entries.map(([label, value]) => html("div", {}, html("dt", {}, label), html("dd", {}, value))),
  );
}

/**
 * A figure with a bar that shows it at a glance.
 *
 * @param {number} share of the bar's length
 * @param {string} text
 */
export function meter(share, text) {
  const width = `${100 * Math.min(Math.max(share || 0, 0), 1)}%`;
  return html(
    "span",
    { class: "meter" },
    html("span", {}, text),
    svg("svg", { "aria-hidden": "true" }, svg("rect", { width, height: "100%", rx: 3 })),
  );
}

/**
 * Users' own text, such as a key. It wraps anywhere, and cannot reorder the text around it.
 *
 * @param {string} text
 */
export function literal(text) {
  return html("bdi", { class: "literal" }, text);
}

/**
 * @param {Child} before
 * @param {Child} after
 */
export function fromTo(before, after) {
  return before === after ? before : [html("span", { class: "muted" }, before, " → "), after];
}

/**
 * Tells a screen reader of something that happened away from the focus.
 *
 * @param {string} text
 */
export function announce(text) {
  byId("announcer").textContent = text;
}
