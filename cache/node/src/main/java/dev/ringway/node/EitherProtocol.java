package dev.ringway.node;

import dev.ringway.transport.Connection;
import dev.ringway.transport.Session;
import org.jspecify.annotations.Nullable;

/** Lets a connection's first byte choose its protocol: a RESP request starts with {@code *}. */
final class EitherProtocol implements Session {
  private final Connection client;
  private final Worker worker;
  private @Nullable Session chosen;

  EitherProtocol(Connection client, Worker worker) {
    this.client = client;
    this.worker = worker;
  }

  @Override
  public int received(byte[] bytes, int from, int to) {
    if (chosen == null) {
      chosen = bytes[from] == '*' ? worker.resp(client) : worker.memcached(client);
    }
    return chosen.received(bytes, from, to);
  }

  @Override
  public void inputEnded() {
    client.finish();
  }

  @Override
  public void refused(String reason) {
    (chosen == null ? worker.memcached(client) : chosen).refused(reason);
  }

  @Override
  public void closed() {
    if (chosen != null) {
      chosen.closed();
    }
  }
}
