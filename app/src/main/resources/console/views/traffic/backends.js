import { html } from "../../core/dom.js";
import { capitalized, ifKnown, number } from "../../core/format.js";
import { button } from "../../ui/forms.js";
import { badge, empty } from "../../ui/parts.js";
import { table } from "../../ui/table.js";

/** @import { Backend } from "../../api/types.js" */
/** @import { Column } from "../../ui/table.js" */

const TONES = /** @type {const} */ ({ up: "good", draining: "warn", down: "bad" });

/**
 * @param {Backend[]} backends
 * @param {(backend: Backend, drains: boolean) => void} setDraining
 */
export function backendTable(backends, setDraining) {
  if (backends.length === 0) {
    return empty("nodes", "No backends", "The configuration names none.");
  }
  /**
   * Only the edge has these counts.
   *
   * @param {string} title
   * @param {"inFlight" | "requests" | "failures"} name
   * @returns {Column<Backend> | false}
   */
  const counted = (title, name) =>
    backends.some((backend) => backend[name] !== null) && {
      title,
      kind: "number",
      cell: (backend) => ifKnown(backend[name], number),
    };
  return table("Backends", backends, ({ group, name }) => `${group} ${name}`, [
    { title: "Backend", kind: "wide", cell: describe },
    { title: "Group", cell: ({ group }) => group },
    { title: "State", cell: ({ state }) => badge(TONES[state], capitalized(state)) },
    { title: "Weight", kind: "number", cell: ({ weight }) => number(weight) },
    counted("In flight", "inFlight"),
    counted("Requests", "requests"),
    counted("Failures", "failures"),
    {
      title: "Actions",
      kind: "actions",
      cell: (backend) => {
        const drains = backend.state !== "draining";
        const verb = drains ? "Drain" : "Undrain";
        const label = `${verb} ${backend.name} in ${backend.group}`;
        return button(verb, () => setDraining(backend, drains), { "aria-label": label });
      },
    },
  ]);
}

/** @param {Backend} backend */
function describe({ name, url, lastFailure }) {
  return [
    html("b", {}, name),
    !url.endsWith(name) && html("small", {}, url),
    lastFailure && html("small", {}, `Last failure: ${lastFailure}`),
  ];
}
