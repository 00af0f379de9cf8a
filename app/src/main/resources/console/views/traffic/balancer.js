import { get, post } from "../../api/client.js";
import { html, patch } from "../../core/dom.js";
import { History } from "../../core/history.js";
import { createActions } from "../../ui/actions.js";
import { ask } from "../../ui/dialogs.js";
import { button } from "../../ui/forms.js";
import { card, notice } from "../../ui/parts.js";
import { createTrends } from "../../ui/trends.js";
import { backendTable } from "./backends.js";
import { cacheStatus, createPurge } from "./cache.js";
import { CHARTS } from "./charts.js";

/** @import { Backend, BalancerName } from "../../api/types.js" */
/** @import { Context } from "../../shell/views.js" */

/**
 * The edge, the DNS server or the kernel balancer.
 *
 * @param {BalancerName} balancer
 * @param {Context} context
 */
export function openBalancer(balancer, { refresh }) {
  const history = new History();
  const trends = createTrends(history, CHARTS[balancer].trends);
  const actions = createActions(refresh);
  const backends = html("div");
  const status = html("div");

  /**
   * @param {Backend} backend
   * @param {boolean} drains
   */
  async function setDraining({ name, group }, drains) {
    const text = "It finishes what it has, and new clients go to the other backends.";
    if (drains && !(await ask({ title: `Drain ${name}?`, text, action: "Drain" }))) {
      return;
    }
    actions.run(drains ? "Draining…" : "Ending the drain…", async () => {
      await post(`${balancer}/${drains ? "drain" : "undrain"}`, { backend: name, group });
      return notice("good", drains ? `${name} is draining.` : `${name} drains no more.`);
    });
  }

  function reload() {
    actions.run("Reading the files…", async () => {
      await post(`${balancer}/reload`, {});
      return notice("good", "The configuration is reloaded.");
    });
  }

  async function load() {
    const report = await get(balancer);
    history.record({ ...report.figures, ...report.cache }, (interval) =>
      CHARTS[balancer].figures(report, interval),
    );
    trends.draw();
    const head = {
      title: "Backends",
      hint: `Behind ${report.listeners.join(", ")}`,
      actions: button("Reload configuration", reload),
    };
    patch(backends, card(head, backendTable(report.backends, setDraining)));
    patch(status, balancer === "edge" && cacheStatus(report.cache));
  }

  const cache = balancer === "edge" && html("div", { class: "columns" }, status, createPurge());
  const element = html("div", { class: "stack" }, trends.element, actions.element, backends, cache);
  return { element, load };
}
