import { hasToken, TokenNeeded, Unreachable } from "../api/client.js";
import { messageOf } from "../ui/actions.js";
import { button } from "../ui/forms.js";
import { notice } from "../ui/parts.js";

/**
 * Says why a view is missing or out of date.
 *
 * @param {unknown} failure of its last load
 * @param {boolean} showsOldFigures
 * @param {() => void} enterToken
 */
export function problem(failure, showsOldFigures, enterToken) {
  if (failure instanceof TokenNeeded) {
    return notice(
      hasToken() ? "bad" : "info",
      hasToken() ? "That token was refused." : "Seeing this needs the admin token.",
      button("Enter token", enterToken, { class: "primary" }),
    );
  }
  const cause = failure instanceof Unreachable ? "Ringway does not answer" : messageOf(failure);
  const old = showsOldFigures ? " What is shown is out of date." : "";
  return notice("bad", `${cause.replace(/\.$/, "")}.${old} The console keeps trying.`);
}
