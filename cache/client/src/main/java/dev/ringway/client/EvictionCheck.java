package dev.ringway.client;

import dev.ringway.pool.Lane;
import dev.ringway.pool.ReplyListener;
import java.util.Map;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** Reads the memory settings of every server. Its key only makes it wait for the ring's lease. */
final class EvictionCheck extends Step {
  private final Map<String, String> remedies = new TreeMap<>();
  private int unanswered;

  EvictionCheck(byte[] anyKey) {
    super(anyKey);
  }

  Map<String, String> remedies() {
    requireSuccess();
    return remedies;
  }

  @Override
  void send(Dispatcher dispatcher, int unused) {
    Lane lane = dispatcher.lane();
    Dialect dialect = dispatcher.dialect();
    int[] slots = lane.slotsOfAll();
    unanswered = slots.length;
    for (int slot : slots) {
      ReplyListener listener =
          lane.isDeadEnd(slot) ? this : listenerFor(lane.addressAt(slot), dialect);
      lane.at(slot).ask(dialect.askForMemorySettings(), listener);
    }
  }

  private ReplyListener listenerFor(String address, Dialect dialect) {
    return ReplyListener.of(
        reply -> note(address, dialect.evictionRemedy(reply.toString())), this::failed);
  }

  private void note(String address, @Nullable String remedy) {
    if (remedy != null && !hasEnded()) {
      remedies.put(address, remedy);
    }
    if (--unanswered == 0) {
      end();
    }
  }
}
