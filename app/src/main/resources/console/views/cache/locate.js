import { get } from "../../api/client.js";
import { html, patch } from "../../core/dom.js";
import { checkbox, field, form, input } from "../../ui/forms.js";
import { card, empty, facts, literal, notice } from "../../ui/parts.js";
import { labelOf, serverName, stateBadges } from "../servers.js";

/** @import { KeyLocation, Ring, Server } from "../../api/types.js" */
/** @import { Context } from "../../shell/views.js" */

/** @param {Context} context */
export function openLocate({ pool, refresh }) {
  /** @type {{key: string, bytes: Uint8Array} | null} */
  let wanted = null;
  const result = html("div", { role: "status" });
  const search = form(
    ({ key = "", escapes }) => {
      wanted = { key, bytes: bytesOf(key, Boolean(escapes)) };
      refresh();
    },
    html(
      "div",
      { class: "fields" },
      field("Key", input("key", { required: true, maxlength: 1024, placeholder: "user:42" })),
      html("button", { class: "primary" }, "Find"),
    ),
    checkbox("escapes", "Read \\xNN as a byte", "For keys that are not text."),
  );

  async function load() {
    if (!wanted) {
      patch(result, empty("locate", "No key yet", "Type it exactly as your clients send it."));
      return;
    }
    const { key, bytes } = wanted;
    const [found, ring] = await Promise.all([
      get("locate", { pool, key: bytes }),
      get("ring", { pool }),
    ]);
    patch(result, answer(key, found, ring));
  }

  const question = card({ title: "Where is this key?" }, search);
  return { element: html("div", { class: "stack" }, question, result), load };
}

/**
 * @param {string} key
 * @param {KeyLocation} found
 * @param {Ring} ring
 */
function answer(key, { owner, before, after, moves }, { servers, placement }) {
  /** @param {Server | null} server */
  const nameOf = (server) => (server ? labelOf(server) : "no server");
  const member = servers.find((each) => labelOf(each) === nameOf(owner));

  return card(
    { title: `It belongs to ${nameOf(owner)}`, hint: literal(key) },
    member &&
      facts([
        ["Server", serverName(member, servers)],
        ["State", stateBadges(member)],
        ["Placement", placement.distribution],
        ["Hash tag", placement.hashTag ?? "None"],
      ]),
    !owner && notice("bad", "Its server has failed. Reads miss until the others have taken over."),
    moves && notice("info", `The change moves it from ${nameOf(before)} to ${nameOf(after)}.`),
  );
}

/**
 * @param {string} key
 * @param {boolean} hasEscapes
 */
function bytesOf(key, hasEscapes) {
  const utf8 = String.fromCharCode(...new TextEncoder().encode(key));
  /** @type {(all: string, digits: string) => string} */
  const toByte = (_, digits) => String.fromCharCode(Number.parseInt(digits, 16));
  const latin1 = hasEscapes ? utf8.replace(/\\x([0-9a-fA-F]{2})/g, toByte) : utf8;
  return Uint8Array.from(latin1, (character) => character.charCodeAt(0));
}
