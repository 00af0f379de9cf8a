package dev.ringway.client;

import dev.ringway.pool.Lane;
import dev.ringway.pool.ReplyListener;
import dev.ringway.protocol.Reply;
import java.util.Map;
import java.util.TreeMap;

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
          lane.isDeadEnd(slot) ? this : new Answer(lane.addressAt(slot), dialect);
      lane.at(slot).ask(dialect.askForMemorySettings(), listener);
    }
  }

  private final class Answer implements ReplyListener {
    private final String address;
    private final Dialect dialect;

    Answer(String address, Dialect dialect) {
      this.address = address;
      this.dialect = dialect;
    }

    @Override
    public void replied(Reply reply) {
      String remedy = dialect.evictionRemedy(reply.toString());
      if (remedy != null && !hasEnded()) {
        remedies.put(address, remedy);
      }
      if (--unanswered == 0) {
        end();
      }
    }

    @Override
    public void failed(String reason) {
      EvictionCheck.this.failed(reason);
    }
  }
}
