package dev.ringway.pool;

import dev.ringway.protocol.KeyList;
import dev.ringway.protocol.Message;
import java.util.List;

/**
 * Where requests go while a lane has no lease, as when all its servers are restarting. They fail,
 * and the links remember the writes among them as if they had failed there.
 */
record Unleased(DeadEnd end, Routes routes) implements Destination {
  @Override
  public void send(KeyList request, ReplyListener listener) {
    sendAndForget(request);
    end.send(request, listener);
  }

  @Override
  public void sendAndForget(KeyList write) {
    if (Regrets.isFlush(write)) {
      routes.links().values().forEach(link -> link.regret(null));
    }
    for (int i = 0; write.whole().overwrites() && i < write.keys(); i++) {
      regret(write.whole().copyOf(write.keyArgument(i)));
    }
  }

  void regret(byte[] key) {
    int route = routes.lease().view().routeOf(key, 0, key.length);
    if (route >= 0 && routes.slots()[Routes.FIRST_SERVER + route] instanceof ServerLink link) {
      link.regret(key);
    }
  }

  @Override
  public void sendTogether(List<? extends KeyList> requests, ReplyListener listener) {
    requests.forEach(this::sendAndForget);
    end.sendTogether(requests, listener);
  }

  @Override
  public void ask(Message request, ReplyListener listener) {
    end.ask(request, listener);
  }

  @Override
  public boolean isSilent() {
    return false;
  }

  @Override
  public long connectionsLost() {
    return 0;
  }
}
