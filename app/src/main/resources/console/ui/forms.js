import { html } from "../core/dom.js";

/** @import { Attributes, Child } from "../core/dom.js" */

let lastId = 0;

export function uniqueId() {
  return `id-${++lastId}`;
}

/**
 * @param {Child} label
 * @param {() => unknown} onclick
 * @param {Attributes} attributes
 */
export function button(label, onclick, attributes = {}) {
  return html("button", { type: "button", onclick, ...attributes }, label);
}

/**
 * @param {(values: Record<string, string>) => unknown} submit gets the fields by their names
 * @param {Child[]} content
 */
export function form(submit, ...content) {
  const element = html("form", { class: "stack", autocomplete: "off" }, content);
  element.onsubmit = (event) => {
    event.preventDefault();
    submit(Object.fromEntries([...new FormData(element)].map(([name, v]) => [name, String(v)])));
  };
  return element;
}

/**
 * @param {string} label
 * @param {HTMLInputElement | HTMLSelectElement} control
 * @param {string} [hint]
 */
export function field(label, control, hint) {
  control.id = uniqueId();
  const help = hint && html("small", { id: uniqueId() }, hint);
  if (help) {
    control.setAttribute("aria-describedby", help.id);
  }
  return html("div", { class: "field" }, html("label", { for: control.id }, label), control, help);
}

/**
 * @param {string} name
 * @param {Attributes} attributes
 */
export function input(name, attributes = {}) {
  return html("input", { name, spellcheck: "false", autocapitalize: "off", ...attributes });
}

/**
 * @param {string} name
 * @param {string} label
 * @param {string} hint
 */
export function checkbox(name, label, hint) {
  return html(
    "label",
    { class: "check" },
    html("input", { type: "checkbox", name }),
    html("span", {}, label, html("small", {}, hint)),
  );
}
