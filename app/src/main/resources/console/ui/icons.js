import { svg } from "../core/dom.js";

const CIRCLE = "M12 3a9 9 0 1 0 0 18a9 9 0 1 0 0-18";

/** Outlines on a square of 24. */
const PATHS = {
  overview: "M3 12h4l3-8l4 16l3-8h4",
  ring: "M14 3.2a9 9 0 0 1 6.6 11.5M18.6 18.1a9 9 0 0 1-13.2 0M3.4 14.7a9 9 0 0 1 6.6-11.5",
  keys: "M8 11a4.5 4.5 0 1 0 0 9a4.5 4.5 0 1 0 0-9M11.3 12.3L20 3.5M16.5 7l3 3",
  locate: "M10.5 4a6.5 6.5 0 1 0 0 13a6.5 6.5 0 1 0 0-13M15.3 15.3L21 21",
  memory: "M4 3v17h17M7.5 16.5C9 9 12 7 20 6.5",
  nodes: "M4 4h16v7H4zM4 13h16v7H4zM8 7.5h.1M8 16.5h.1",
  edge: `${CIRCLE}M3 12h18M12 3c-5 5-5 13 0 18c5-5 5-13 0-18`,
  dns: "M12 3v3M12 13v8M5 6h12l3.5 3.5L17 13H5z",
  l4: "M3 12h6c4 0 4-7 8-7h4M9 12h12M9 12c4 0 4 7 8 7h4",
  queues: "M4 6h16M4 12h16M4 18h8M17 15.5l3 2.5l-3 2.5",
  theme: `${CIRCLE}M12 3v18M12 8h7.5M12 12h9M12 16h7.5`,
  close: "M6 6l12 12M18 6L6 18",
  add: "M12 5v14M5 12h14",
  good: `${CIRCLE}M8 12.5l3 3l5-6.5`,
  info: `${CIRCLE}M12 11v5.5M12 7.6v.1`,
  warn: "M12 3.5L22 20H2zM12 10v4.5M12 17.3v.1",
  bad: `${CIRCLE}M12 7.5V13M12 16.4v.1`,
  lock: "M5 11h14v9.5H5zM8 11V7.5a4 4 0 0 1 8 0V11",
};

/** @typedef {keyof typeof PATHS} IconName */

/** @param {IconName} name */
export function icon(name) {
  return svg(
    "svg",
    { class: "icon", viewBox: "0 0 24 24", "aria-hidden": "true" },
    svg("path", { d: PATHS[name] }),
  );
}
