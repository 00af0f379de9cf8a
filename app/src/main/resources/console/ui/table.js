import { html } from "../core/dom.js";

/** @import { Child } from "../core/dom.js" */

/**
 * @template Row
 * @typedef {object} Column
 * @property {string} title
 * @property {(row: Row) => Child} cell
 * @property {"number" | "wide" | "actions"} [kind] a wide column takes the spare room, and wraps
 */

/**
 * A table that scrolls by itself, also by keyboard, where it is too wide or too long.
 *
 * @template Row
 * @param {string} label for screen readers
 * @param {Row[]} rows
 * @param {(row: Row) => string} keyOf tells a row from the others across updates
 * @param {(Column<Row> | false)[]} candidates false stands for a column that does not apply
 */
export function table(label, rows, keyOf, candidates) {
  const columns = candidates.filter((column) => column !== false);
  const heads = columns.map(({ title, kind }) =>
    html(
      "th",
      { scope: "col", class: kind, "data-key": title },
      kind === "actions" ? html("span", { class: "unseen" }, title) : title,
    ),
  );
  const lines = rows.map((row) =>
    html(
      "tr",
      { "data-key": keyOf(row) },
      columns.map(({ title, kind, cell }) =>
        html("td", { class: kind, "data-key": title }, cell(row)),
      ),
    ),
  );
  return html(
    "div",
    { class: "table", tabindex: 0, role: "group", "aria-label": label },
    html("table", {}, html("thead", {}, html("tr", {}, heads)), html("tbody", {}, lines)),
  );
}
