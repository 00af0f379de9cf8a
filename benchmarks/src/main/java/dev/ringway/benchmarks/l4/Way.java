package dev.ringway.benchmarks.l4;

import java.util.Locale;

/** How a request finds its backend. */
enum Way {
  /** The client knows the backends, which shows what they and it cost. */
  NO_BALANCER(0),
  REDIRECT(8001),
  REVERSE_PROXY(8002),
  NAT(8003),
  DIRECT(Topology.BACKEND_PORT),
  /** The peer: nginx as a reverse proxy. */
  NGINX(8004);

  /** On the virtual address. */
  final int port;

  Way(int port) {
    this.port = port;
  }

  /** Whether a JVM handles each request. */
  boolean needsWarmup() {
    return this == REDIRECT || this == REVERSE_PROXY;
  }

  String label() {
    return name().toLowerCase(Locale.ROOT).replace('_', '-');
  }
}
