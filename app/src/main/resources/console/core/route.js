/** The place in the console, kept in the URL's fragment as `#/VIEW?pool=NAME`. */

export function currentRoute() {
  const [, path = "", query = ""] = location.hash.match(/^#\/([^?]*)\??(.*)$/) ?? [];
  return { path, pool: new URLSearchParams(query).get("pool") };
}

/**
 * @param {string} path of a view
 * @param {string | null} pool
 */
export function linkTo(path, pool = currentRoute().pool) {
  return pool === null ? `#/${path}` : `#/${path}?${new URLSearchParams({ pool })}`;
}
