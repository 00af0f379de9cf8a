import { html } from "../core/dom.js";
import { linkTo } from "../core/route.js";
import { icon } from "../ui/icons.js";

/** @import { View } from "./views.js" */

/**
 * @param {View[]} views
 * @param {View | undefined} current
 */
export function navigation(views, current) {
  return [...Map.groupBy(views, (view) => view.group)].map(([group, members]) => [
    html("p", { "data-key": group }, group),
    members.map((view) =>
      html(
        "a",
        {
          href: linkTo(view.path),
          "aria-current": view === current && "page",
          "data-key": view.path,
        },
        icon(view.path),
        view.title,
      ),
    ),
  ]);
}
