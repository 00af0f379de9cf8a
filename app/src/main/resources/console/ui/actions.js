import { TokenNeeded, Unreachable } from "../api/client.js";
import { html, patch } from "../core/dom.js";
import { capitalized } from "../core/format.js";
import { askForToken } from "./dialogs.js";
import { button } from "./forms.js";
import { icon } from "./icons.js";
import { notice } from "./parts.js";

/** @typedef {HTMLElement | null | undefined} News a notice, if there is something to say */
/** @typedef {ReturnType<typeof createActions>} Actions */

/**
 * Runs what the user asked for, one thing at a time, and says in a live region how it ended.
 *
 * @param {() => void} afterwards
 */
export function createActions(afterwards = () => {}) {
  const element = html("div", { class: "news", role: "status" });
  let isBusy = false;

  /** @param {News} news */
  function tell(news) {
    news?.append(
      button(icon("close"), () => tell(null), { class: "quiet", "aria-label": "Dismiss" }),
    );
    patch(element, news);
  }

  /**
   * @param {string} meanwhile
   * @param {() => Promise<News>} work returns what to say afterwards
   */
  async function run(meanwhile, work) {
    if (isBusy) {
      return;
    }
    isBusy = true;
    patch(element, notice("info", meanwhile));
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
 * @param {() => Promise<News>} work
 * @returns {Promise<News>}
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
