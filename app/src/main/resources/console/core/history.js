/** How far back the charts reach. */
export const SPAN_MILLIS = 5 * 60_000;

/** Readings further apart, as around a hidden tab or an outage, leave a gap in a chart. */
export const GAP_MILLIS = 15_000;

/** Over a shorter time, a rate would be mostly noise. */
const SHORTEST_MILLIS = 900;

/** @typedef {Record<string, number | null>} Figures */
/** @typedef {{time: number, figures: Figures}} Sample */

/**
 * What happened between two readings. A total that fell, as after a restart, gives null.
 *
 * @typedef {object} Interval
 * @property {(total: string) => number | null} rate of one total, per second
 * @property {(part: string[], rest: string[]) => number | null} share of the part in both
 */

/** The last minutes of some figures, kept in this tab. */
export class History {
  /** @type {Sample[]} */
  samples = [];

  /** @type {{time: number, totals: Record<string, number>} | null} */
  #previous = null;

  /**
   * @param {Record<string, number>} totals that only grow while their process runs
   * @param {(interval: Interval) => Figures} figuresOf
   */
  record(totals, figuresOf) {
    const time = Date.now();
    const previous = this.#previous ?? { time: 0, totals: {} };
    const millis = Math.abs(time - previous.time);
    if (millis < SHORTEST_MILLIS) {
      return;
    }
    this.#previous = { time, totals };
    /** @param {string[]} names */
    const growth = (names) => {
      const steps = names.map((name) => (totals[name] ?? NaN) - (previous.totals[name] ?? NaN));
      const isKnown = millis <= GAP_MILLIS && steps.every((step) => step >= 0);
      return isKnown ? steps.reduce((sum, step) => sum + step, 0) : NaN;
    };
    const figures = figuresOf({
      rate: (total) => finite((1000 * growth([total])) / millis),
      share: (part, rest) => finite(growth(part) / growth([...part, ...rest])),
    });
    const recent = this.samples.filter((old) => old.time < time && old.time >= time - SPAN_MILLIS);
    this.samples = [...recent, { time, figures }];
  }
}

/** @param {number} value */
function finite(value) {
  return Number.isFinite(value) ? value : null;
}
