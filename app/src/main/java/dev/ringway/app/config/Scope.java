package dev.ringway.app.config;

/** The part of a file that a command uses. Only that part's secrets and certificates are read. */
public enum Scope {
  EVERYTHING,
  /** The edge and its backends. */
  EDGE,
  /** The DNS server and its backends. */
  DNS,
  /** The kernel balancer and its backends. */
  L4,
  /** The broker, to connect to it. */
  BROKER,
  /** The pools, without the nodes, whose keys may be on other machines. */
  POOLS,
  /** Who owns which key, and nothing that takes a connection. */
  RINGS;

  boolean includes(Scope part) {
    return this == EVERYTHING || this == part;
  }
}
