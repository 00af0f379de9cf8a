package dev.ringway.node;

import dev.ringway.protocol.Protocol;
import dev.ringway.protocol.Statistics;
import dev.ringway.store.Cursor;
import dev.ringway.store.Eviction;
import dev.ringway.store.Store;
import dev.ringway.store.StoreSettings;
import dev.ringway.transport.EmbeddedLoop;
import dev.ringway.transport.EmbeddedSocket;
import java.time.Duration;
import java.util.List;
import java.util.function.IntSupplier;

/** A node of one thread, without sockets and with a clock that stands still. */
public final class EmbeddedNode {
  /** Small, so that the fuzzer gets past it. */
  public static final int MAX_VALUE_BYTES = 300;

  private final EmbeddedLoop loop = new EmbeddedLoop();
  private final CachedClock clock = new CachedClock(() -> 1_800_000_000_000L);
  private final Store store =
      new Store(
          new StoreSettings(2 << 20, MAX_VALUE_BYTES, Eviction.SCAN_RESISTANT, 1),
          clock,
          /* seed= */ 1,
          Long.MAX_VALUE);
  private Worker worker;

  /** Starts both afresh, on their own memory. They give the same CAS tokens, from 1 on. */
  public static void restart(EmbeddedNode one, EmbeddedNode other) {
    long version = Math.max(one.nextVersion(), other.nextVersion()) + 1;
    one.restartAfter(version);
    other.restartAfter(version);
  }

  private void restartAfter(long version) {
    loop.reset();
    while (nextVersion() < version) {
      // Each write takes one.
    }
    Run run = new Run("id", -version);
    store.databases().clearAll();
    Keyspace keys = new Keyspace(store, clock, new Housekeeper(store, clock, loop.loop()), run);
    Statistics stats =
        new NodeFigures(store, run, List.of(keys.counts()), () -> 1, 1, clock)
            .statistics(more -> {});
    Announcer announcer = new Announcer(loop.loop(), new Subscriptions(store));
    worker = new Worker(keys, stats, new RespClients(), announcer, null);
  }

  private long nextVersion() {
    Cursor cursor = store.cursor();
    byte[] none = {};
    cursor.seek(none, 0, 0, store.hash(none, 0, 0));
    cursor.put(none, 0, 0, 0, Store.NEVER);
    long version = cursor.version();
    cursor.release();
    return version;
  }

  public EmbeddedSocket connect(Protocol protocol) {
    return loop.accept(protocol == Protocol.RESP ? worker::resp : worker::memcached);
  }

  /** Returns all that it answers. */
  public String ask(EmbeddedSocket client, String requests, IntSupplier pieces) {
    loop.send(client, requests, pieces);
    while (!client.hasEnded() && loop.pass(Duration.ofMillis(1))) {
      // A list of keys leaves in pieces.
    }
    return client.takeOutput();
  }

  public static boolean matches(byte[] glob, byte[] key) {
    return new Glob(glob).test(key);
  }
}
