/** What can be done to a ring, each behind its question. */

import { post } from "../../api/client.js";
import { ask } from "../../ui/dialogs.js";
import { notice } from "../../ui/parts.js";
import { rateField } from "./change.js";

/** @import { Change } from "../../api/types.js" */
/** @import { Actions } from "../../ui/actions.js" */
/** @import { Follower } from "./follower.js" */

/**
 * @param {string} pool
 * @param {Actions} actions
 * @param {Follower} follower
 */
export function createOrders(pool, actions, follower) {
  /**
   * @param {Change} change
   * @param {object} order
   */
  function begin(change, order) {
    actions.run("Beginning the change…", async () => {
      follower.follow(await post(`ring/${change}`, order), false);
    });
  }

  async function abort() {
    const text = "The keys that have moved go back, and none is lost.";
    if (await ask({ title: "Abort the change?", text, action: "Abort the change" })) {
      actions.run("Aborting…", async () => {
        follower.follow(await post("ring/abort", { pool }), true);
      });
    }
  }

  /** @param {number} present */
  async function setRate(present) {
    const text = "Keys that clients ask for move at once, whatever the speed.";
    const values = await ask({ title: "Set the speed", text, action: "Set" }, rateField(present));
    if (values) {
      actions.run("Setting the speed…", async () => {
        await post("ring/rate", { pool, rate: Number(values.rate) });
      });
    }
  }

  /** @param {string} server */
  async function accept(server) {
    const text = "Clients will read what it had when it last saved, and later writes are lost.";
    if (await ask({ title: `Serve the old data on ${server}?`, text, action: "Keep the data" })) {
      actions.run("Accepting…", async () => {
        await post("ring/accept", { pool, server });
        return notice("good", `${server} is back in use, with the data that it has.`);
      });
    }
  }

  /** @param {string} server */
  async function wipe(server) {
    const text = "It comes back into use empty. This cannot be undone.";
    const title = `Delete every key on ${server}?`;
    if (await ask({ title, text, action: "Delete", deletes: true })) {
      actions.run("Deleting…", async () => {
        await post("ring/wipe", { pool, server });
        return notice("good", `${server} is back in use, and empty.`);
      });
    }
  }

  return { begin, abort, setRate, accept, wipe };
}
