/** The edge's cache: how it has answered, and purging it. */

import { post } from "../../api/client.js";
import { html } from "../../core/dom.js";
import { number, percent } from "../../core/format.js";
import { createActions } from "../../ui/actions.js";
import { ask } from "../../ui/dialogs.js";
import { field, form, input } from "../../ui/forms.js";
import { card, literal, meter, notice } from "../../ui/parts.js";
import { table } from "../../ui/table.js";

const ANSWERS = Object.entries({
  hits: "Hit",
  stale_hits: "Stale hit",
  collapsed: "Shared another's fetch",
  misses: "Miss",
  bypasses: "Bypassed the cache",
  refusals: "Refused",
});

/** @type {Record<string, {label: string, example: string, removes: string}>} */
const PURGES = {
  url: { label: "URL", example: "http://shop.example/products/7", removes: "every variant of" },
  prefix: { label: "Prefix", example: "/products/", removes: "every URL that starts with" },
  tag: { label: "Tag", example: "shoes", removes: "every response with the tag" },
};

/** @param {Record<string, number>} cache */
export function cacheStatus(cache) {
  const rows = ANSWERS.map(([name, label]) => ({ label, requests: cache[name] ?? 0 }));
  const total = rows.reduce((sum, row) => sum + row.requests, 0) || 1;
  const { items = 0, evictions = 0 } = cache;
  return card(
    {
      title: "Cache status",
      hint: `Since the start. Items stored: ${number(items)}; evicted: ${number(evictions)}.`,
    },
    table("How requests were answered", rows, ({ label }) => label, [
      { title: "Answer", kind: "wide", cell: ({ label }) => label },
      { title: "Requests", kind: "number", cell: ({ requests }) => number(requests) },
      {
        title: "Share",
        kind: "number",
        cell: ({ requests }) => meter(requests / total, percent(requests / total)),
      },
    ]),
  );
}

export function createPurge() {
  const actions = createActions();
  const target = input("target", { required: true });
  const kinds = Object.entries(PURGES).map(([value, { label }]) =>
    html("option", { value }, label),
  );
  const kind = html("select", { name: "by" }, kinds);
  const showExample = () => target.setAttribute("placeholder", PURGES[kind.value]?.example ?? "");
  kind.onchange = showExample;
  showExample();

  /** @param {Record<string, string>} values */
  async function purge({ by = "url", target = "" }) {
    const what = () => [`${PURGES[by]?.removes} `, literal(target.trim())];
    const text = ["This removes ", what(), ", and the backends get the next requests for it."];
    if (await ask({ title: "Purge from the cache?", text, action: "Purge", deletes: true })) {
      actions.run("Purging…", async () => {
        const { problems } = await post("edge/purge", { [by]: target.trim() });
        return problems.length === 0
          ? notice("good", ["Purged ", what()])
          : notice("warn", `Purged here, but not confirmed everywhere: ${problems.join("; ")}`);
      });
    }
  }

  const fields = [field("By", kind), field("What to purge", target)];
  return card(
    { title: "Purge", hint: "A path without a host holds for all hosts." },
    form(
      purge,
      html("div", { class: "fields" }, fields, html("button", { class: "danger" }, "Purge")),
      actions.element,
    ),
  );
}
