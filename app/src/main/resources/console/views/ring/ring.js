import { get } from "../../api/client.js";
import { html, patch } from "../../core/dom.js";
import { capitalized, count } from "../../core/format.js";
import { createActions } from "../../ui/actions.js";
import { button } from "../../ui/forms.js";
import { icon } from "../../ui/icons.js";
import { announce, card, facts, notice } from "../../ui/parts.js";
import { labelOf } from "../servers.js";
import { proposeChange } from "./change.js";
import { Follower } from "./follower.js";
import { memberTable } from "./members.js";
import { createOrders } from "./orders.js";
import { ringPicture } from "./picture.js";
import { progress } from "./progress.js";

/** @import { Change, Member, Ring } from "../../api/types.js" */
/** @import { Context } from "../../shell/views.js" */

/** @param {Context} context */
export function openRing({ pool, refresh }) {
  const actions = createActions(refresh);
  const follower = new Follower();
  const orders = createOrders(pool, actions, follower);
  const alerts = html("div", { class: "stack", role: "status" });
  const content = html("div", { class: "stack" });

  /** @type {string | null} */
  let shownStep = null;

  /**
   * @param {Ring} ring
   * @param {Change} change
   * @param {Member} [member]
   */
  function propose(ring, change, member) {
    if (ring.step === null) {
      const proposal = { change, pool, member, isStore: ring.data === "store" };
      proposeChange(proposal, (order) => orders.begin(change, order));
    }
  }

  /** @param {Ring} ring */
  function tellNews(ring) {
    if (ring.step !== null && ring.step !== shownStep) {
      announce(`The change is at the step ${ring.step}.`);
      if (shownStep === null) {
        actions.tell(null);
      }
    }
    shownStep = ring.step;
    const ending = follower.endingIn(ring);
    if (ending) {
      actions.tell(ending);
    }
  }

  async function load() {
    const [ring, { servers }] = await Promise.all([
      get("ring", { pool }),
      get("servers", { pool }),
    ]);
    const add = button([icon("add"), "Add a server"], () => propose(ring, "add"), {
      class: "primary",
      "aria-disabled": String(ring.step !== null),
    });
    tellNews(ring);
    patch(alerts, alertsOf(ring, orders));
    patch(
      content,
      ring.step !== null &&
        progress(ring, { abort: orders.abort, setRate: () => orders.setRate(ring.rate) }),
      card(
        { title: `Pool ${pool}`, actions: ring.coordinated && add },
        html("div", { class: "ring-summary" }, ringPicture(ring.servers), about(ring)),
        memberTable(ring, servers, (change, member) => propose(ring, change, member)),
      ),
    );
  }

  return { element: html("div", { class: "stack" }, actions.element, alerts, content), load };
}

/**
 * @param {Ring} ring
 * @param {ReturnType<typeof createOrders>} orders
 */
function alertsOf(ring, { accept, wipe }) {
  const undecided = ring.servers.filter(({ health }) => health === "old_data").map(labelOf);
  return [
    !ring.coordinated &&
      notice("info", "This ring is fixed. Start the router with --zookeeper to change it."),
    ring.coordinated &&
      !ring.coordinatorAnswers &&
      notice("bad", "ZooKeeper does not answer. Changes and failover wait for it."),
    ring.obstacle && notice("warn", `Waiting: ${ring.obstacle}`),
    ring.data === "store" &&
      undecided.map((server) =>
        notice(
          "warn",
          `${server} restarted with old data. Its keys fail until you choose.`,
          button("Keep the data", () => accept(server)),
          button("Delete it", () => wipe(server), { class: "danger" }),
        ),
      ),
  ];
}

/** @param {Ring} ring */
function about(ring) {
  const { distribution, hash, hashTag } = ring.placement;
  const answering = ring.coordinatorAnswers ? `Up, ${count(ring.parties, "router")}` : "Silent";
  return facts([
    ["Data", capitalized(ring.data)],
    ["Placement", `${distribution}, ${hash}`],
    ["Hash tag", hashTag ?? "None"],
    ["Epoch", String(ring.epoch)],
    ["ZooKeeper", ring.coordinated ? answering : "None"],
    ["Leader", ring.leadsHere ? "This router" : (ring.leader ?? "None")],
  ]);
}
