/**
 * Builds elements and brings them up to date. A string only ever becomes a text node or the value
 * of an attribute, so users' text stays text.
 */

/** @typedef {Node | string | false | null | undefined | Child[]} Child */
/** @typedef {string | number | boolean | null | undefined | ((event: never) => unknown)} Value */
/** @typedef {Record<string, Value>} Attributes */

const SVG = "http://www.w3.org/2000/svg";

/** The handlers that {@link patch} carries over to an element that stays. */
const HANDLERS = ["onclick", "onchange"];

/**
 * @template {keyof HTMLElementTagNameMap} T
 * @param {T} tag
 * @param {Attributes} attributes a function is a handler; false and null leave the attribute out
 * @param {Child[]} children
 */
export function html(tag, attributes = {}, ...children) {
  return fill(document.createElement(tag), attributes, children);
}

/**
 * @template {keyof SVGElementTagNameMap} T
 * @param {T} tag
 * @param {Attributes} attributes
 * @param {Child[]} children
 */
export function svg(tag, attributes = {}, ...children) {
  return fill(document.createElementNS(SVG, tag), attributes, children);
}

/** @param {string} id of an element in index.html */
export function byId(id) {
  return /** @type {HTMLElement} */ (document.getElementById(id));
}

/**
 * Makes an element's content look like these children, changing as little as it can, so that
 * focus, selection and scrolling survive. Siblings are matched by `data-key`, or else in order.
 *
 * @param {Element} parent
 * @param {Child[]} children
 */
export function patch(parent, ...children) {
  const unused = Map.groupBy(parent.childNodes, identity);
  const wanted = nodesOf(children).map((node) => {
    const present = unused.get(identity(node))?.shift();
    return present ? update(present, node) : node;
  });
  for (const node of [...unused.values()].flat()) {
    node.remove();
  }
  let next = parent.firstChild;
  for (const node of wanted) {
    // Moving an element would take its focus, so the others move around it.
    if (node === next || node.contains(document.activeElement)) {
      next = node.nextSibling;
    } else {
      parent.insertBefore(node, next);
    }
  }
}

/** @param {Node} node */
function identity(node) {
  return `${node.nodeName} ${node instanceof Element ? node.getAttribute("data-key") : ""}`;
}

/**
 * @param {Node} present
 * @param {Node} model
 */
function update(present, model) {
  if (present instanceof Element && model instanceof Element) {
    copyAttributes(model, present);
    for (const handler of HANDLERS) {
      Reflect.set(present, handler, Reflect.get(model, handler));
    }
    const choice = model instanceof HTMLSelectElement ? model.value : "";
    patch(present, ...model.childNodes);
    if (present instanceof HTMLSelectElement && present.value !== choice) {
      present.value = choice;
    }
  } else if (present.nodeValue !== model.nodeValue) {
    present.nodeValue = model.nodeValue;
  }
  return present;
}

/**
 * @param {Element} from
 * @param {Element} to
 */
function copyAttributes(from, to) {
  for (const name of to.getAttributeNames()) {
    // Whether a <details> is open is the user's choice.
    if (!from.hasAttribute(name) && name !== "open") {
      to.removeAttribute(name);
    }
  }
  for (const { name, value } of from.attributes) {
    if (to.getAttribute(name) !== value) {
      to.setAttribute(name, value);
    }
  }
}

/**
 * @template {Element} E
 * @param {E} element
 * @param {Attributes} attributes
 * @param {Child[]} children
 */
function fill(element, attributes, children) {
  for (const [name, value] of Object.entries(attributes)) {
    if (typeof value === "function") {
      Reflect.set(element, name, value);
    } else if (value !== false && value !== null && value !== undefined) {
      element.setAttribute(name, value === true ? "" : String(value));
    }
  }
  element.append(...nodesOf(children));
  return element;
}

/**
 * @param {Child} child
 * @returns {Node[]}
 */
function nodesOf(child) {
  if (Array.isArray(child)) {
    return child.flatMap(nodesOf);
  }
  if (!child) {
    return [];
  }
  return [typeof child === "string" ? document.createTextNode(child) : child];
}
