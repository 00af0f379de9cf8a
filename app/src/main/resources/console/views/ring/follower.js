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
    // A failover or a rejoin is not followed: it keeps the digest, which so cannot tell its end.
    const isUnderWay = change ? ring.goal === change.goal : ring.goal !== ring.ring;
    if (ring.step !== null && (ring.aborted || isUnderWay)) {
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
        "The ring is not as the change was to leave it. It was aborted, dropped because a server " +
          "failed, or followed by another. The leading router's log says which.",
      );
    }
    return change.isAborted
      ? notice("info", "The change is aborted, and the ring is as it was.")
      : notice("good", "The change is complete.");
  }
}
