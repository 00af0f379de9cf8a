import { html } from "../../core/dom.js";
import { count, number } from "../../core/format.js";
import { button } from "../../ui/forms.js";
import { card, empty, literal } from "../../ui/parts.js";

/** @import { Letter, Queue } from "../../api/types.js" */
/** @typedef {(action: "replay" | "discard", queue: Queue, id?: string) => void} Settle */

const SHOWN_CHARACTERS = 2000;

/**
 * @param {Queue} queue
 * @param {Letter[]} letters the oldest
 * @param {Settle} settle without an id, for all of the queue's
 */
export function deadLetters(queue, letters, settle) {
  const title = `Dead letters of ${queue.name}`;
  if (letters.length === 0) {
    return card({ title }, empty("good", "No dead letters", "None of its messages is left over."));
  }
  const isPart = letters.length < queue.deadLetters;
  return card(
    {
      title,
      hint: isPart
        ? `The oldest ${letters.length} of ${number(queue.deadLetters)}.`
        : "Oldest first. A replay sends one to the end of its queue again.",
      actions: [
        button("Replay all", () => settle("replay", queue)),
        button("Discard all", () => settle("discard", queue), { class: "danger" }),
      ],
    },
    letters.map((letter) => entry(letter, (action) => settle(action, queue, letter.id))),
  );
}

/**
 * @param {Letter} letter
 * @param {(action: "replay" | "discard") => void} settle
 */
function entry({ id, key, failedAt, attempts, cause, stackTrace, body, bodyBase64 }, settle) {
  const when = `${failedAt.slice(0, 19).replace("T", " ")} UTC, after ${count(attempts, "attempt")}`;
  return html(
    "article",
    { class: "letter stack", "data-key": id },
    html(
      "header",
      { class: "row" },
      html(
        "div",
        {},
        html("b", {}, html("bdi", {}, shortened(cause))),
        html("small", {}, `${when} · ${id}`, key !== null && [" · key ", literal(key)]),
      ),
      button("Replay", () => settle("replay"), { "aria-label": `Replay ${id}` }),
      button("Discard", () => settle("discard"), {
        class: "danger",
        "aria-label": `Discard ${id}`,
      }),
    ),
    body === null ? folded("Body, in Base64", bodyBase64) : block(body || "(empty)"),
    stackTrace && folded("Stack trace", stackTrace),
  );
}

/**
 * @param {string} title
 * @param {string} text
 */
function folded(title, text) {
  return html("details", {}, html("summary", {}, title), block(text));
}

/** @param {string} text */
function block(text) {
  return html("pre", {}, shortened(text));
}

/** @param {string} text */
function shortened(text) {
  return text.length > SHOWN_CHARACTERS
    ? `${text.slice(0, SHOWN_CHARACTERS)}… ('ringway queue dead --json' has all)`
    : text;
}
