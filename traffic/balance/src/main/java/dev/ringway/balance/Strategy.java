package dev.ringway.balance;

/**
 * How a group chooses among its usable backends. All but {@link #ROUND_ROBIN} follow the weights.
 */
public enum Strategy {
  ROUND_ROBIN,
  /** In turn, with each backend's turns spread evenly among the others'. */
  WEIGHTED,
  RANDOM,
  /** The one with the fewest requests in flight. */
  LEAST_CONNECTIONS,
  /** By the key alone, such as a client's address, so that a client stays with one backend. */
  HASH,
  /** By the key, unless its backend has a quarter more than its share of requests in flight. */
  BOUNDED_HASH,
  /** Of two at random, the one whose recent latency and requests in flight promise less wait. */
  LATENCY
}
