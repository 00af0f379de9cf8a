import { hasToken, setToken } from "../api/client.js";
import { html } from "../core/dom.js";
import { button, field, form, input, uniqueId } from "./forms.js";

/** @import { Child } from "../core/dom.js" */

/**
 * Returns a dialog for `showModal`, which leaves the page when it is closed.
 *
 * @param {string} title
 */
export function createDialog(title) {
  const heading = html("h2", { id: uniqueId() }, title);
  const content = html("div", { class: "stack" }, heading);
  const dialog = html("dialog", { "aria-labelledby": heading.id }, content);
  dialog.addEventListener("close", () => dialog.remove());
  document.body.append(dialog);
  return { dialog, content };
}

/** @param {Child[]} buttons */
export function footer(...buttons) {
  return html("footer", { class: "row" }, buttons);
}

/**
 * @param {{title: string, text: Child, action: string, deletes?: boolean}} question
 * @param {Child[]} fields without any, the focus starts on Cancel
 * @returns {Promise<Record<string, string> | null>} the fields' values, or null if it was cancelled
 */
export function ask({ title, text, action, deletes }, ...fields) {
  return new Promise((resolve) => {
    const { dialog, content } = createDialog(title);
    const explanation = html("p", { id: uniqueId(), class: "muted" }, text);
    const buttons = footer(
      button("Cancel", () => dialog.close()),
      html("button", { class: deletes ? "primary danger" : "primary" }, action),
    );
    /** @param {Record<string, string>} values */
    const agree = (values) => {
      dialog.close();
      resolve(values);
    };
    content.append(form(agree, explanation, fields, buttons));
    dialog.setAttribute("role", "alertdialog");
    dialog.setAttribute("aria-describedby", explanation.id);
    dialog.addEventListener("close", () => resolve(null));
    dialog.showModal();
  });
}

/**
 * Returns whether a token was given.
 *
 * @param {boolean} wasRefused whether a request has just failed for want of the right one
 */
export async function askForToken(wasRefused) {
  const text =
    "It is in the process's --admin-token-file, or in RINGWAY_ADMIN_TOKEN. If the process has none, give the pool's password.";
  const title = wasRefused && hasToken() ? "That token was refused" : "Enter the admin token";
  const values = await ask(
    { title, text, action: "Use token" },
    field(
      "Token",
      input("token", { type: "password", required: true, pattern: "[ -~]+" }),
      "This tab keeps it until you close it.",
    ),
  );
  if (values?.token) {
    setToken(values.token.trim());
  }
  return values !== null;
}
