package dev.ringway.pool;

import dev.ringway.protocol.KeyList;
import dev.ringway.protocol.Message;
import java.util.List;

/** A route on which every request fails at once. */
record DeadEnd(String reason) implements Destination {
  static final DeadEnd NO_OWNER =
      new DeadEnd("the key's server has failed or is silent; try again in a few seconds");
  static final DeadEnd RESERVED =
      new DeadEnd("the key " + Marker.KEY + " is reserved; use another");
  static final DeadEnd NO_ANSWER =
      new DeadEnd("the pool is unavailable: its servers do not reply in time");
  static final DeadEnd NO_LEASE =
      new DeadEnd(
          "the ring may have changed unseen; this process must reach ZooKeeper, or the markers on half of the servers");

  @Override
  public void send(KeyList request, ReplyListener listener) {
    listener.failed(reason);
  }

  @Override
  public void sendAndForget(KeyList write) {}

  @Override
  public void sendTogether(List<? extends KeyList> requests, ReplyListener listener) {
    requests.forEach(request -> listener.failed(reason));
  }

  @Override
  public long connectionsLost() {
    return 0;
  }

  @Override
  public void ask(Message request, ReplyListener listener) {
    listener.failed(reason);
  }

  @Override
  public boolean isSilent() {
    return false;
  }
}
