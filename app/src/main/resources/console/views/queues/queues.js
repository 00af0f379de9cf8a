import { get, post } from "../../api/client.js";
import { html, patch } from "../../core/dom.js";
import { count, duration, number, UNKNOWN } from "../../core/format.js";
import { createActions } from "../../ui/actions.js";
import { ask } from "../../ui/dialogs.js";
import { button } from "../../ui/forms.js";
import { badge, card, empty, meter, notice } from "../../ui/parts.js";
import { table } from "../../ui/table.js";
import { deadLetters } from "./letters.js";

/** @import { Queue } from "../../api/types.js" */
/** @import { Context } from "../../shell/views.js" */
/** @import { Settle } from "./letters.js" */

/** @param {Context} context */
export function openQueues({ refresh }) {
  const list = html("div");
  const details = html("div");

  /** @type {string | null} */
  let chosen = null;

  /** Reading bodies is costly, so they are read again only when this changes. */
  let shownVersion = "";

  const actions = createActions(() => choose(chosen));

  /** @param {string | null} name */
  function choose(name) {
    chosen = name;
    shownVersion = "";
    refresh();
  }

  /** @type {Settle} */
  async function settle(action, queue, id) {
    const replays = action === "replay";
    if ((replays && id) || (await ask(question(replays, queue, id)))) {
      actions.run(replays ? "Replaying…" : "Discarding…", async () => {
        const which = id ? { ids: [id] } : { all: true };
        const done = await post(`queues/${action}`, { queue: queue.name, ...which });
        return done.missing.length > 0
          ? notice("warn", "That dead letter was already gone.")
          : notice("good", `${replays ? "Replayed" : "Discarded"} ${letters(done.count)}.`);
      });
    }
  }

  async function load() {
    const { queues } = await get("queues");
    patch(list, card({ title: "Queues and subscriptions" }, queueTable(queues, chosen, choose)));
    const queue = queues.find(({ name }) => name === chosen);
    const version = `${queue?.deadLetters} ${queue?.name}`;
    if (version !== shownVersion) {
      const dead = queue && (await get("queues/dead", { queue: queue.name }));
      patch(details, queue && dead && deadLetters(queue, dead.letters, settle));
      shownVersion = version;
    }
  }

  return { element: html("div", { class: "stack" }, list, actions.element, details), load };
}

/** @param {number} howMany */
function letters(howMany) {
  return count(howMany, "dead letter");
}

/**
 * @param {boolean} replays
 * @param {Queue} queue
 * @param {string | undefined} id
 */
function question(replays, { name, deadLetters }, id) {
  const which = id ? "this dead letter" : `all dead letters of ${name}`;
  const amount = id ? "" : `It has ${number(deadLetters)} now. `;
  return replays
    ? { title: `Replay ${which}?`, text: `${amount}Consumers get them again.`, action: "Replay" }
    : {
        title: `Discard ${which}?`,
        text: `${amount}This cannot be undone.`,
        action: "Discard",
        deletes: true,
      };
}

/**
 * @param {Queue[]} queues
 * @param {string | null} chosen
 * @param {(name: string | null) => void} choose
 */
function queueTable(queues, chosen, choose) {
  if (queues.length === 0) {
    return empty("queues", "No queues yet", "A queue appears with its first message or consumer.");
  }
  const deepest = Math.max(...queues.map(({ depth }) => depth));
  return table("Queues", queues, ({ name }) => name, [
    { title: "Name", kind: "wide", cell: ({ name }) => html("b", {}, name) },
    {
      title: "Waiting",
      kind: "number",
      cell: ({ depth }) => meter(depth / deepest, number(depth)),
    },
    {
      title: "Oldest",
      kind: "number",
      cell: ({ oldestAgeSeconds: age }) => (age > 0 ? duration(age) : UNKNOWN),
    },
    {
      title: "Dead letters",
      kind: "number",
      cell: (queue) => (queue.deadLetters > 0 ? badge("bad", number(queue.deadLetters)) : "0"),
    },
    {
      title: "Actions",
      kind: "actions",
      cell: ({ name, deadLetters }) => {
        const isOpen = name === chosen;
        const verb = isOpen ? "Hide" : "Show";
        return (
          (deadLetters > 0 || isOpen) &&
          button(verb, () => choose(isOpen ? null : name), {
            "aria-label": `${verb} the dead letters of ${name}`,
            "aria-expanded": String(isOpen),
          })
        );
      },
    },
  ]);
}
