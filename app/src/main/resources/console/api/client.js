/** Talks to the admin API of the process that served this page. */

/** @import { Answers, Results } from "./types.js" */

const STORED_TOKEN = "ringway.token";
const READ_TIMEOUT_MILLIS = 15_000;
const UNAUTHORIZED = 401;

/** The process said no. The message names the cause and the fix. */
export class Refused extends Error {}

/** It wants a token, or another one. */
export class TokenNeeded extends Refused {}

/** No answer came. */
export class Unreachable extends Error {}

export function hasToken() {
  return sessionStorage.getItem(STORED_TOKEN) !== null;
}

/** @param {string} token kept until this tab is closed */
export function setToken(token) {
  sessionStorage.setItem(STORED_TOKEN, token);
}

export function forgetToken() {
  sessionStorage.removeItem(STORED_TOKEN);
}

/**
 * @template {keyof Answers} Path
 * @param {Path} path
 * @param {Record<string, string | Uint8Array>} parameters
 * @returns {Promise<Answers[Path]>}
 */
export function get(path, parameters = {}) {
  const query = Object.entries(parameters).map(([name, value]) => `${name}=${encode(value)}`);
  const signal = AbortSignal.timeout(READ_TIMEOUT_MILLIS);
  return request(query.length > 0 ? `${path}?${query.join("&")}` : path, { signal });
}

/**
 * Has no time limit, since planning a change lists every key.
 *
 * @template {keyof Results} Path
 * @param {Path} path
 * @param {object} body
 * @returns {Promise<Results[Path]>}
 */
export function post(path, body) {
  return request(path, { method: "POST", body: JSON.stringify(body) });
}

/**
 * @param {string} target relative to the page
 * @param {RequestInit} options
 */
async function request(target, options) {
  const token = sessionStorage.getItem(STORED_TOKEN);
  const headers = {
    ...(options.body ? { "Content-Type": "application/json" } : {}),
    ...(token === null ? {} : { Authorization: `Bearer ${token}` }),
  };
  let response;
  let answer;
  try {
    response = await fetch(target, { ...options, headers, cache: "no-store" });
    answer = await response.json();
  } catch (cause) {
    throw new Unreachable("Ringway does not answer", { cause });
  }
  if (response.ok) {
    return answer;
  }
  throw response.status === UNAUTHORIZED
    ? new TokenNeeded(answer.error)
    : new Refused(answer.error ?? `the answer was ${response.status}`);
}

/** @param {string | Uint8Array} value */
function encode(value) {
  return typeof value === "string"
    ? encodeURIComponent(value)
    : Array.from(value, (byte) => `%${byte.toString(16).padStart(2, "0")}`).join("");
}
