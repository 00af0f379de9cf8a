package dev.ringway.spring;

import dev.ringway.node.Node;
import dev.ringway.node.NodeSettings;
import dev.ringway.store.Eviction;
import dev.ringway.store.StoreSettings;
import dev.ringway.transport.Address;
import dev.ringway.transport.EventLoops;
import dev.ringway.transport.ListenSettings;

/** A node of 64 MiB on a free loopback port. The only user of the optional ringway-node. */
final class EmbeddedNode implements AutoCloseable {
  private final EventLoops loops = EventLoops.start("ringway-embedded", 1);
  private final Node node;

  EmbeddedNode() {
    var store =
        new StoreSettings(
            64 << 20, StoreSettings.DEFAULT_MAX_VALUE_BYTES, Eviction.SCAN_RESISTANT, 1);
    node = Node.start(new NodeSettings(store, ListenSettings.on(Address.loopback(0)), null), loops);
  }

  String address() {
    return node.address().toString();
  }

  @Override
  public void close() {
    node.close();
    loops.close();
  }
}
