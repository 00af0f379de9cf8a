import { TokenNeeded, Unreachable } from "../api/client.js";
import { html, patch } from "../core/dom.js";
import { capitalized } from "../core/format.js";
import { askForToken } from "./dialogs.js";
import { notice } from "./parts.js";

/** @import { Child } from "../core/dom.js" */

/** @typedef {ReturnType<typeof createActions>} Actions */

/**
 * Runs what the user asked for, one thing at a time, and says in a live region how it ended.
 *
 * @param {() => void} afterwards
 */
export function createActions(afterwards = () => {}) {
  const element = html("div", { role: "status" });
  let isBusy = false;

  /** @param {Child} news */
  function tell(news) {
    patch(element, news);
  }

  /**
   * @param {string} meanwhile
   * @param {() => Promise<Child>} work returns what to say afterwards
   */
  async function run(meanwhile, work) {
    if (isBusy) {
      return;
    }
    isBusy = true;
    tell(notice("info", meanwhile));
    try {
      tell(await withToken(work));
    } catch (failure) {
      tell(notice("bad", describe(failure)));
      element.scrollIntoView({ block: "nearest" });
    }
    isBusy = false;
    afterwards();
  }

  return { element, tell, run };
}

/** @param {unknown} failure */
export function messageOf(failure) {
  return capitalized(failure instanceof Error ? failure.message : String(failure));
}

/**
 * A request that lacked the token did nothing, so it can be sent again.
 *
 * @param {() => Promise<Child>} work
 * @returns {Promise<Child>}
 */
async function withToken(work) {
  try {
    return await work();
  } catch (failure) {
    if (failure instanceof TokenNeeded && (await askForToken(true))) {
      return withToken(work);
    }
    throw failure;
  }
}

/** @param {unknown} failure */
function describe(failure) {
  if (failure instanceof TokenNeeded) {
    return "Nothing was done: this needs the admin token.";
  }
  return failure instanceof Unreachable
    ? "No answer came, so this may or may not have happened. Look before you try again."
    : messageOf(failure);
}
