/** The dialog that asks for a change, shows its plan, and hands on exactly what was planned. */

import { post } from "../../api/client.js";
import { html } from "../../core/dom.js";
import { createActions } from "../../ui/actions.js";
import { ask, createDialog, footer } from "../../ui/dialogs.js";
import { button, checkbox, field, form, input } from "../../ui/forms.js";
import { labelOf } from "../servers.js";
import { preview } from "./preview.js";

/** @import { Change, Member, Outcome } from "../../api/types.js" */
/** @typedef {{change: Change, pool: string, isStore: boolean, member?: Member}} Proposal */
/** @typedef {{server?: string, weight?: number, rate: number, wipe: boolean}} Order */

const DEFAULT_RATE = 20_000;
const LARGEST = 2 ** 31 - 1;

/** @param {number} value */
export function rateField(value) {
  const control = input("rate", { type: "number", min: 0, max: LARGEST, required: true, value });
  return field("Keys a second", control, "The most to move; 0 for no limit.");
}

/**
 * @param {Proposal} proposal
 * @param {(order: object) => void} begin
 */
export function proposeChange(proposal, begin) {
  const { change, pool, member } = proposal;

  const name = member && labelOf(member);
  const titles = { add: "Add a server", remove: `Remove ${name}`, weight: `Reweight ${name}` };
  const { dialog, content } = createDialog(titles[change]);
  const actions = createActions();
  const question = form(
    plan,
    fieldsOf(proposal),
    footer(
      button("Cancel", () => dialog.close()),
      html("button", { class: "primary" }, "Preview"),
    ),
  );

  /** @param {Record<string, string>} values */
  function plan(values) {
    const order = {
      pool,
      server: name ?? values.server?.trim(),
      name: values.name?.trim() || undefined,
      weight: values.weight ? Number(values.weight) : undefined,
      rate: Number(values.rate),
      wipe: Boolean(values.wipe),
    };
    actions.run("Listing the servers' keys…", async () => {
      showPlan(order, await post(`ring/${change}`, { ...order, plan: true }));
    });
  }

  /**
   * @param {Order} order
   * @param {Outcome} planned
   */
  function showPlan(order, planned) {
    const back = () => {
      actions.tell(null);
      review.replaceWith(question);
      question.querySelector("input")?.focus();
    };
    const review = html(
      "div",
      { class: "stack", tabindex: -1, role: "group", "aria-label": "Preview" },
      html("p", {}, `Nothing has changed yet. ${effectOf(change, order)}`),
      preview(planned, order.rate),
      footer(
        button("Back", back),
        button("Apply", () => apply(order), { class: "primary" }),
      ),
    );
    question.replaceWith(review);
    review.focus();
  }

  /** @param {Order} order */
  async function apply(order) {
    const stray = "stray keys that the ring's servers would come to own";
    const all = `every key on ${order.server}${proposal.isStore ? `, and ${stray}` : ""}`;
    const text = `This deletes ${change === "add" ? all : stray}. It cannot be undone.`;
    const warning = { title: "Delete data?", text, action: "Delete and apply", deletes: true };
    if (!order.wipe || (await ask(warning))) {
      dialog.close();
      begin(order);
    }
  }

  content.append(actions.element, question);
  dialog.showModal();
}

/**
 * @param {Change} change
 * @param {Order} order
 */
function effectOf(change, { server, weight }) {
  return {
    add: `This adds ${server}, with weight ${weight}.`,
    remove: `This removes ${server}.`,
    weight: `This gives ${server} the weight ${weight}.`,
  }[change];
}

/** @param {Proposal} proposal */
function fieldsOf({ change, isStore, member }) {
  const weight = { type: "number", min: 1, max: LARGEST, required: true };
  const address = input("server", { required: true, placeholder: "10.0.0.4:11211" });
  return [
    change === "remove" &&
      html("p", { class: "muted" }, "Its keys move to the other servers before it leaves."),
    change === "add" &&
      html(
        "div",
        { class: "fields" },
        field("Address", address, "The host and port of a running server."),
        field("Name (optional)", input("name"), "Lets it keep its keys at a new address."),
      ),
    html(
      "div",
      { class: "fields" },
      change !== "remove" &&
        field(
          "Weight",
          input("weight", { ...weight, value: member?.weight ?? 1 }),
          "Twice the weight, twice the keys.",
        ),
      rateField(DEFAULT_RATE),
    ),
    change === "add"
      ? checkbox("wipe", "Delete what it holds", "Otherwise a server with data is refused.")
      : isStore && checkbox("wipe", "Delete stray keys", "Otherwise they stop the change."),
  ];
}
