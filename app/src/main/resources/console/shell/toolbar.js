import { forgetToken, hasToken } from "../api/client.js";
import { html } from "../core/dom.js";
import { linkTo } from "../core/route.js";
import { isDark, toggleTheme } from "../core/theme.js";
import { button } from "../ui/forms.js";
import { icon } from "../ui/icons.js";

/**
 * @param {string} path of the view
 * @param {string[]} pools
 * @param {string} current
 */
export function poolPicker(path, pools, current) {
  const onchange = (/** @type {Event & {target: HTMLSelectElement}} */ event) => {
    location.hash = linkTo(path, event.target.value);
  };

  const options = pools.map((pool) =>
    html("option", { value: pool, selected: pool === current }, pool),
  );
  return html(
    "label",
    { class: "row muted" },
    "Pool",
    html("select", { id: "pool", onchange }, options),
  );
}

/**
 * @param {boolean} isPaused
 * @param {boolean} isConnected
 * @param {() => void} toggle
 */
export function liveSwitch(isPaused, isConnected, toggle) {
  const running = isConnected ? ["good", "Live"] : ["bad", "Disconnected"];
  const [tone, state] = isPaused ? ["plain", "Paused"] : running;
  const action = isPaused ? "resume updates" : "pause updates";
  return button(state, toggle, {
    class: `status ${tone}`,
    title: `${state}: ${action}`,
    "aria-label": `${state}: ${action}`,
    "data-key": "live",
  });
}

/** @param {() => void} enterToken */
export function tokenButton(enterToken) {
  const forget = () => {
    forgetToken();
    // Also forgets the keys and messages that the token has shown.
    location.reload();
  };
  const text = hasToken() ? "Forget token" : "Enter token";
  const label = [icon("lock"), html("span", { class: "optional" }, text)];
  return button(label, hasToken() ? forget : enterToken, {
    "aria-label": text,
    "data-key": "token",
  });
}

/** @param {() => void} redraw */
export function themeSwitch(redraw) {
  const toggle = () => {
    toggleTheme();
    redraw();
  };
  const label = isDark() ? "Switch to the light theme" : "Switch to the dark theme";
  return button(icon("theme"), toggle, { title: label, "aria-label": label, "data-key": "theme" });
}
