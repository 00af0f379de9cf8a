/** Numbers as people read them, the same in every locale. */

const BYTE_UNITS = ["B", "KiB", "MiB", "GiB", "TiB", "PiB"];
const WHOLE = new Intl.NumberFormat("en-US", { maximumFractionDigits: 0 });
const SHORT = new Intl.NumberFormat("en-US", { maximumSignificantDigits: 3 });
const COMPACT = new Intl.NumberFormat("en-US", {
  notation: "compact",
  maximumSignificantDigits: 3,
});
const CLOCK = new Intl.DateTimeFormat("en-GB", { timeStyle: "medium" });

/** Stands for a figure that is not known. */
export const UNKNOWN = "–";

/** @param {number} value */
export function number(value) {
  return WHOLE.format(value);
}

/** @param {number} value */
export function compact(value) {
  return COMPACT.format(value < 10 ? Math.round(value * 100) / 100 : value);
}

/** @param {number} value */
export function perSecond(value) {
  return `${compact(value)}/s`;
}

/**
 * Returns nothing while the rate is not known.
 *
 * @param {number | null | undefined} rate
 * @param {string} things
 */
export function rateOf(rate, things) {
  return typeof rate === "number" ? `${compact(rate)} ${things}/s` : "";
}

/**
 * @param {number} value
 * @param {string} noun
 */
export function count(value, noun) {
  return `${number(value)} ${noun}${value === 1 ? "" : "s"}`;
}

/** @param {number} share a part of 1 */
export function percent(share) {
  return `${(100 * share).toFixed(1)}%`;
}

/** @param {number} share a part of 1 */
export function roundPercent(share) {
  return `${SHORT.format(100 * share)}%`;
}

/** @param {number} value */
export function bytes(value) {
  const power = Math.min(Math.floor(Math.log2(Math.max(value, 1)) / 10), BYTE_UNITS.length - 1);
  const scaled = value / 1024 ** power;
  return `${(scaled < 100 ? SHORT : WHOLE).format(scaled)} ${BYTE_UNITS[power]}`;
}

/** @param {number} micros */
export function latency(micros) {
  if (micros < 1000) {
    return `${SHORT.format(micros)} µs`;
  }
  return micros < 1e6 ? `${SHORT.format(micros / 1e3)} ms` : `${SHORT.format(micros / 1e6)} s`;
}

/** @param {number} seconds */
export function duration(seconds) {
  const whole = Math.ceil(seconds);
  const minutes = Math.floor(whole / 60);
  const hours = Math.floor(minutes / 60);
  if (hours >= 48) {
    return `${Math.floor(hours / 24)}d ${hours % 24}h`;
  }
  if (hours > 0) {
    return `${hours}h ${minutes % 60}m`;
  }
  return minutes > 0 ? `${minutes}m ${whole % 60}s` : `${whole}s`;
}

/** @param {number} millis since 1970 */
export function clock(millis) {
  return CLOCK.format(millis);
}

/** @param {string} text a message of the API, or a name such as `old_data` */
export function capitalized(text) {
  return text.charAt(0).toUpperCase() + text.slice(1);
}

/**
 * @param {number | null | undefined} value
 * @param {(value: number) => string} format
 */
export function ifKnown(value, format) {
  return value === null || value === undefined ? UNKNOWN : format(value);
}
