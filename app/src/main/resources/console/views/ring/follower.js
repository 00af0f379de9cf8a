import { notice } from "../../ui/parts.js";

/** @import { Outcome, Ring } from "../../api/types.js" */

/** Follows a change to its end, whether it was ordered here or elsewhere. */
export class Follower {
  /** @type {{epoch: number, goal: string, isAborted: boolean} | null} */
  #change = null;

  /**
   * @param {Outcome} outcome of an order
   * @param {boolean} isAborted
   */
  follow({ epoch, goal }, isAborted) {
    this.#change = { epoch, goal, isAborted };
  }

  /**
   * Returns how the change ended, once, or else null.
   *
   * @param {Ring} ring
   */
  endingIn(ring) {
    const change = this.#change;
    // This router may not have heard of the order yet.
    if (change && ring.epoch < change.epoch) {
      return null;
    }
    if (ring.step !== null && (!change || ring.aborted || ring.goal === change.goal)) {
      this.#change = { epoch: ring.epoch, goal: ring.goal, isAborted: ring.aborted };
      return null;
    }
    this.#change = null;
    if (!change) {
      return null;
    }
    if (ring.ring !== change.goal) {
      return notice(
        "warn",
        "The change did not complete: it was aborted, or dropped because a server failed. " +
          "The leading router's log says which.",
      );
    }
    return change.isAborted
      ? notice("info", "The change is aborted, and the ring is as it was.")
      : notice("good", "The change is complete.");
  }
}
