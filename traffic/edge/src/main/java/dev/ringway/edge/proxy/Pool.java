package dev.ringway.edge.proxy;

import dev.ringway.edge.wire.Watch;
import dev.ringway.transport.Pipelines;
import java.time.Duration;
import java.util.ArrayDeque;
import java.util.HashMap;
import java.util.Map;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** One loop's idle connections to backends. The one that was used last is taken first. */
public final class Pool {
  private static final int MAX_IDLE = 1024;
  private static final Duration LONGEST_IDLE = Duration.ofSeconds(30);

  /** Servers close idle connections after as little as two seconds. */
  private static final Duration SURELY_OPEN = Duration.ofSeconds(1);

  private final Watch watch;
  private final Map<Upstream, ArrayDeque<BackendConnection>> idle = new HashMap<>();
  private int idleCount;

  public Pool(Watch watch) {
    this.watch = watch;
  }

  Watch watch() {
    return watch;
  }

  /**
   * @param repeatable whether the request may be sent again if the server is just closing
   */
  @Nullable BackendConnection take(Upstream upstream, boolean repeatable) {
    ArrayDeque<BackendConnection> connections = idle.get(upstream);
    BackendConnection newest = connections == null ? null : connections.peekLast();
    if (connections == null || newest == null || (!repeatable && newest.isIdleFor(SURELY_OPEN))) {
      return null;
    }
    idleCount--;
    return connections.removeLast();
  }

  void dial(
      Upstream upstream,
      Duration timeout,
      Consumer<BackendConnection> connected,
      Consumer<String> failed) {
    BackendConnection handler = new BackendConnection(this, upstream, connected);
    Pipelines.dial(watch.loop(), upstream.address(), upstream.tls(), timeout, handler, failed);
  }

  void giveBack(BackendConnection connection) {
    if (idleCount < MAX_IDLE) {
      idleCount++;
      idle.computeIfAbsent(connection.upstream(), first -> new ArrayDeque<>()).addLast(connection);
    } else {
      connection.close();
    }
  }

  void closeIfTired(BackendConnection connection) {
    if (connection.isIdleFor(LONGEST_IDLE)) {
      connection.close();
    }
  }

  void forget(BackendConnection connection) {
    ArrayDeque<BackendConnection> connections = idle.get(connection.upstream());
    if (connections != null) {
      idleCount -= connections.remove(connection) ? 1 : 0;
      if (connections.isEmpty()) {
        idle.remove(connection.upstream());
      }
    }
  }
}
