/**
 * The console's frame: it asks the process what it runs, shows the view that the URL names, and
 * polls. `views` has the pages, `ui` their parts, `core` what has no looks, and `api` the requests.
 */

import { get, hasToken, TokenNeeded, Unreachable } from "./api/client.js";
import { byId, patch } from "./core/dom.js";
import { Feed } from "./core/feed.js";
import { duration } from "./core/format.js";
import { currentRoute } from "./core/route.js";
import { navigation } from "./shell/navigation.js";
import { problem } from "./shell/problem.js";
import { liveSwitch, poolPicker, themeSwitch, tokenButton } from "./shell/toolbar.js";
import { VIEWS } from "./shell/views.js";
import { askForToken } from "./ui/dialogs.js";
import { empty, loading, notice } from "./ui/parts.js";

/** @import { Process } from "./api/types.js" */
/** @import { View } from "./shell/views.js" */

const POLL_MILLIS = 2000;
const OLD_MILLIS = 10_000;
const LOADING = loading();
const NOTHING = empty("info", "Nothing to show", "This process runs no cache, balancer or broker.");

/** @type {Map<string, {element: HTMLElement, feed: Feed}>} */
const pages = new Map();

/** @type {Process | null} */
let process = null;
let isPaused = false;

const processFeed = new Feed(async () => {
  process = await get("process");
}, draw);

/** Returns what the URL names, or else the first that the process has. */
function place() {
  const route = currentRoute();
  const views = VIEWS.filter((view) => process !== null && view.isIn(process));
  const pools = process?.pools ?? [];
  const view = views.find(({ path }) => path === route.path) ?? views[0];
  return { views, view, pools, pool: pools.find((name) => name === route.pool) ?? pools[0] ?? "" };
}

/**
 * @param {View} view
 * @param {string} pool
 */
function pageOf(view, pool) {
  const key = view.isOfPool ? `${view.path} ${pool}` : view.path;
  const known = pages.get(key);
  if (known) {
    return known;
  }
  const { element, load } = view.open({ pool, refresh: () => feed.refresh() });
  const feed = new Feed(load, draw);
  pages.set(key, { element, feed });
  feed.poll();
  return { element, feed };
}

function poll() {
  if (document.hidden || isPaused) {
    return;
  }
  const { views, view, pool } = place();
  processFeed.poll();
  for (const wanted of views.filter((each) => each === view || each.keepsHistory)) {
    pageOf(wanted, pool).feed.poll();
  }
  draw();
}

function refresh() {
  const { view, pool } = place();
  processFeed.refresh();
  if (view) {
    pageOf(view, pool).feed.refresh();
  }
  draw();
}

function draw() {
  const { views, view, pools, pool } = place();
  const page = view && pageOf(view, pool);
  const failure = processFeed.failure ?? page?.feed.failure;
  const title = view?.title ?? "Console";
  document.title = [title, view?.isOfPool && pool, "Ringway"].filter(Boolean).join(" · ");
  patch(byId("title"), title);
  patch(byId("summary"), view?.summary);
  patch(byId("navigation"), navigation(views, view));
  patch(byId("process"), process && about(process));
  patch(
    byId("toolbar"),
    view?.isOfPool && pools.length > 1 && poolPicker(view.path, pools, pool),
    (process?.tokenNeeded || hasToken()) && tokenButton(enterToken),
    liveSwitch(isPaused, !(failure instanceof Unreachable), togglePause),
    themeSwitch(draw),
  );
  drawPage(page, failure);
}

/**
 * @param {ReturnType<typeof pageOf> | undefined} page
 * @param {unknown} failure
 */
function drawPage(page, failure) {
  const loadedAt = page?.feed.loadedAt;
  const loaded = loadedAt ? page.element : null;
  const placeholder = process && !page ? NOTHING : LOADING;
  const content = loaded ?? (failure ? null : placeholder);
  const container = byId("view");
  if (container.firstChild !== content) {
    container.replaceChildren(...(content ? [content] : []));
  }
  const lacksOnlyAPart = failure instanceof TokenNeeded && !processFeed.failure;
  const isOld = !isPaused && Date.now() - (loadedAt ?? Infinity) > OLD_MILLIS;
  container.classList.toggle("stale", failure ? !lacksOnlyAPart : isOld);
  const reasons = process?.notReady.join("; ");
  patch(
    byId("problem"),
    failure
      ? problem(failure, loaded !== null, enterToken)
      : reasons && notice("warn", `This process is not ready: ${reasons}.`),
  );
}

/** @param {Process} process */
function about({ version, uptimeSeconds }) {
  return `${location.host}\nVersion ${version}\nUp for ${duration(uptimeSeconds)}`;
}

function togglePause() {
  isPaused = !isPaused;
  poll();
  draw();
}

async function enterToken() {
  if (await askForToken(false)) {
    refresh();
  }
}

addEventListener("hashchange", () => {
  refresh();
  if (document.activeElement?.id !== "pool") {
    byId("title").focus();
  }
});
byId("skip").addEventListener("click", () => byId("title").focus());
document.addEventListener("visibilitychange", poll);
setInterval(poll, POLL_MILLIS);
refresh();
