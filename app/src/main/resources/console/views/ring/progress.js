import { html } from "../../core/dom.js";
import { capitalized, count, duration, number } from "../../core/format.js";
import { button } from "../../ui/forms.js";
import { card, notice } from "../../ui/parts.js";

/** @import { Ring } from "../../api/types.js" */

const STEPS = Object.entries({
  prepare: "Clears the way on the new owners",
  gather: "Routers switch to the handover",
  move: "Keys go to their new owners",
  release: "Routers switch to the new owners",
});

/**
 * The change under way.
 *
 * @param {Ring} ring
 * @param {{abort: () => void, setRate: () => void}} orders
 */
export function progress(ring, { abort, setRate }) {
  const current = STEPS.findIndex(([name]) => name === ring.step);
  const steps = STEPS.map(([name, meaning], index) =>
    html(
      "li",
      { "aria-current": index === current && "step" },
      html("progress", {
        "aria-label": name,
        value: index === current ? doneOfStep(ring) : Number(index < current),
      }),
      capitalized(name),
      html("small", {}, meaning),
    ),
  );
  const canAbort = ring.step !== "release" && !ring.aborted;
  return card(
    {
      title: "A change is under way",
      hint: summary(ring),
      actions: ring.coordinated && [
        button("Set speed", setRate),
        button("Abort", () => canAbort && abort(), {
          class: "danger",
          "aria-disabled": String(!canAbort),
        }),
      ],
    },
    html("ol", { class: "steps" }, steps),
    ring.aborted && notice("warn", "It was aborted, and the keys are going back."),
  );
}

/**
 * Only the move has a measure.
 *
 * @param {Ring} ring
 */
function doneOfStep({ step, keysMoved, keysExpected }) {
  return step === "move" ? keysMoved / Math.max(keysMoved, keysExpected, 1) : null;
}

/** @param {Ring} ring */
function summary({ step, keysMoved, keysExpected, keysPerSecond, rate }) {
  const expected = step === "release" ? keysMoved : Math.max(keysMoved, keysExpected);
  const limit =
    rate === 0
      ? "no speed limit"
      : `limit ${number(rate)} a second, plus the keys that clients ask for`;
  const parts = [
    expected > 0 && `${number(keysMoved)} of ${count(expected, "key")} moved`,
    step === "move" &&
      keysPerSecond > 0 &&
      `${number(keysPerSecond)} a second, ${duration((expected - keysMoved) / keysPerSecond)} left`,
    limit,
  ];
  return capitalized(parts.filter(Boolean).join(" · "));
}
