package dev.ringway.edge.proxy;

import java.util.concurrent.atomic.LongAdder;
import org.jspecify.annotations.Nullable;

/** One backend: how it is reached, and what has happened to it. */
public final class Server {
  /** It outlives a reload. */
  static final class Tally {
    final LongAdder requests = new LongAdder();
    final LongAdder failures = new LongAdder();
    volatile @Nullable String lastFailure;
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

  /** Why a request or a check last failed. */
  public @Nullable String lastFailure() {
    return tally.lastFailure;
  }
}
