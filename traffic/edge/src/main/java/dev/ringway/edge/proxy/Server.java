package dev.ringway.edge.proxy;

import java.util.concurrent.atomic.LongAdder;

/** One backend: how it is reached, and what has happened to it. */
public final class Server {
  /** It outlives a reload. */
  static final class Tally {
    final LongAdder requests = new LongAdder();
    final LongAdder failures = new LongAdder();

    // Only the loop of the checks uses these two.
    long loggedFailures;
    long quietUntilNanos = System.nanoTime();
  }

  final ServerUrl origin;
  final Upstream upstream;
  final Tally tally;

  Server(ServerUrl origin, Upstream upstream, Tally tally) {
    this.origin = origin;
    this.upstream = upstream;
    this.tally = tally;
  }

  public ServerUrl origin() {
    return origin;
  }

  public long requests() {
    return tally.requests.sum();
  }

  public long failures() {
    return tally.failures.sum();
  }
}
