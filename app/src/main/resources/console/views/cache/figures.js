/** Turns a pool's totals into the figures of the last moments. */

/** @import { Latency, ServerReading, Traffic } from "../../api/types.js" */
/** @import { History, Interval } from "../../core/history.js" */

/**
 * @param {History} history
 * @param {Traffic} traffic
 * @param {ServerReading[]} readings
 */
export function recordPool(history, traffic, readings) {
  const { requests, hits, misses, errors, timeouts, latency } = traffic;
  // Servers that share an address are one process.
  const answering = [...new Map(readings.map((each) => [each.address, each.figures]))].flatMap(
    ([address, figures]) => (figures ? [{ address, ...figures }] : []),
  );
  const totals = Object.fromEntries([
    ...Object.entries({ requests, hits, misses, errors, timeouts, timed: latency.count }),
    ...latency.buckets.map(({ upToSeconds, count }) => [`within ${upToSeconds}`, count]),
    ...traffic.servers.map((server) => [`requests ${server.address}`, server.requests]),
    ...answering.flatMap(({ address, evictions, ageMillis }) => [
      [`evictions ${address}`, evictions],
      [`seconds ${address}`, (Date.now() - ageMillis) / 1000],
    ]),
  ]);
  history.record(totals, (interval) => {
    const evictions = answering.map(({ address }) => evictionRate(interval, address));
    const limits = answering.map(({ limitBytes }) => limitBytes);
    return {
      hitRate: interval.share(["hits"], ["misses"]),
      misses: interval.rate("misses"),
      requests: interval.rate("requests"),
      errors: interval.rate("errors"),
      timeouts: interval.rate("timeouts"),
      clients: traffic.clientConnections,
      median: percentileMicros(0.5, latency, interval),
      p99: percentileMicros(0.99, latency, interval),
      used: sum(answering.map(({ usedBytes }) => usedBytes)),
      limit: limits.includes(null) ? null : sum(limits),
      items: sum(answering.map(({ items }) => items)),
      evictions: sum(evictions),
      ...Object.fromEntries([
        ...answering.map(({ address }, i) => [`evictions ${address}`, evictions[i]]),
        ...readings.map(({ address }) => `requests ${address}`).map((n) => [n, interval.rate(n)]),
      ]),
    };
  });
}

/**
 * A server's figures may be a moment old, so the rate goes by when it gave them.
 *
 * @param {Interval} interval
 * @param {string} address
 */
function evictionRate(interval, address) {
  const evictions = interval.rate(`evictions ${address}`);
  const seconds = interval.rate(`seconds ${address}`);
  return evictions !== null && seconds ? evictions / seconds : null;
}

/**
 * Interpolates within a bucket, as Prometheus does.
 *
 * @param {number} share
 * @param {Latency} latency
 * @param {Interval} interval
 */
function percentileMicros(share, latency, interval) {
  const wanted = share * (interval.rate("timed") ?? 0);
  if (wanted === 0) {
    return null;
  }
  let below = { seconds: 0, rate: 0 };
  for (const { upToSeconds } of latency.buckets) {
    const rate = interval.rate(`within ${upToSeconds}`) ?? 0;
    if (rate >= wanted) {
      const part = (wanted - below.rate) / (rate - below.rate);
      return 1e6 * (below.seconds + part * (upToSeconds - below.seconds));
    }
    below = { seconds: upToSeconds, rate };
  }
  return 1e6 * below.seconds;
}

/**
 * Returns the sum of those that are known, or null if none is.
 *
 * @param {(number | null)[]} values
 */
function sum(values) {
  const known = values.filter((value) => value !== null);
  return known.length > 0 ? known.reduce((total, value) => total + value, 0) : null;
}
