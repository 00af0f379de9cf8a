package dev.ringway.node;

import dev.ringway.store.Eviction;
import dev.ringway.store.StoreSettings;
import dev.ringway.testkit.Wire;
import dev.ringway.transport.Address;
import dev.ringway.transport.EventLoops;
import dev.ringway.transport.ListenSettings;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.atomic.AtomicLong;

/** A node of two threads, with a clock that the test moves. It closes the clients it made. */
final class TestNode implements AutoCloseable {
  static final int MAX_VALUE = 1 << 20;
  static final long START_SECONDS = 1_800_000_000;

  final AtomicLong millis = new AtomicLong(START_SECONDS * 1000);

  /** Runs on a node's thread before each batch of requests. */
  volatile Runnable beforeBatch = () -> {};

  private final EventLoops loops = EventLoops.start("node", 2);
  private final List<Wire> clients = new ArrayList<>();
  private final Node node =
      Node.start(
          new NodeSettings(
              new StoreSettings(128 << 20, MAX_VALUE, Eviction.SCAN_RESISTANT, 2),
              ListenSettings.on(Address.loopback(0)),
              null),
          loops,
          () -> {
            beforeBatch.run();
            return millis.get();
          });

  Wire connect() {
    Wire client = Wire.to(((Address.Tcp) node.address()).port());
    clients.add(client);
    return client;
  }

  /** Stores {@code key:0} and so on. */
  void fill(int keys) {
    StringBuilder sets = new StringBuilder();
    for (int i = 0; i < keys; i++) {
      sets.append("set key:").append(i).append(" 0 0 1 noreply\r\nv\r\n");
    }
    connect().ask(sets + "version\r\n");
  }

  @Override
  public void close() {
    clients.forEach(Wire::close);
    node.close();
    loops.close();
  }
}
