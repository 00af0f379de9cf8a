package dev.ringway.client;

import dev.ringway.pool.Identity;
import dev.ringway.pool.Lane;
import dev.ringway.pool.ReplyListener;
import dev.ringway.pool.ServerLink;
import dev.ringway.protocol.Message;
import dev.ringway.protocol.Output;
import dev.ringway.protocol.Reply;
import dev.ringway.protocol.Request;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * Sends steps down a lane, in rounds. The reads of a round for one server leave as one request,
 * unless a write to that server comes between them. Confined to the I/O thread.
 */
final class Dispatcher {
  private static final int MAX_KEYS_PER_READ = 128;

  /** Half of what a node puts into one reply. */
  private static final int MAX_REPLY_BYTES = 128 << 20;

  private final Lane lane;
  private final Dialect dialect;
  private final Function<Output, Request> parser;
  private final int keysPerRead;
  private final Runnable askForRound;
  private final Output scratch = new Output();
  private final List<ReadBatch> batches = new ArrayList<>();
  private @Nullable ReadBatch[] openBatches = new ReadBatch[0];

  /** Steps that have more to send, or that the lane has not admitted yet, oldest first. */
  private List<Step> deferred = new ArrayList<>();

  private long round;

  Dispatcher(Lane lane, Dialect dialect, int maxValueBytes, Runnable askForRound) {
    this.lane = lane;
    this.dialect = dialect;
    parser = dialect.newParser();
    this.askForRound = askForRound;
    keysPerRead = Math.min(MAX_KEYS_PER_READ, MAX_REPLY_BYTES / maxValueBytes);
  }

  Lane lane() {
    return lane;
  }

  Dialect dialect() {
    return dialect;
  }

  long round() {
    return round;
  }

  void beginRound() {
    round++;
    lane.refresh();
    if (openBatches.length != lane.slots()) {
      openBatches = new ReadBatch[lane.slots()];
    }
    if (!deferred.isEmpty()) {
      List<Step> due = deferred;
      deferred = new ArrayList<>();
      due.forEach(this::start);
    }
  }

  void start(Step step) {
    if (step.hasEnded()) {
      return;
    }
    if (!lane.admits(step.key, 0, step.key.length)) {
      deferred.add(step);
      lane.whenChanged(askForRound);
      return;
    }
    int slot = slotOf(step.key);
    if (lane.isDeadEnd(slot)) {
      if (step instanceof Put || step instanceof Delete) {
        lane.noteFailedWrite(slot, step.key);
      }
      lane.at(slot).ask(out -> {}, step);
    } else {
      step.send(this, slot);
    }
  }

  void endRound() {
    for (int i = 0; i < batches.size(); i++) {
      sendReads(batches.get(i).slot);
    }
    batches.clear();
  }

  /** Starts the step again in the next round. */
  void later(Step step) {
    deferred.add(step);
    askForRound.run();
  }

  int slotOf(byte[] key) {
    return lane.slotOf(key, 0, key.length);
  }

  /**
   * Returns the present run of a Redis that may restart from a snapshot with no router to notice.
   * It is empty for any other server, and before the connection is ready.
   */
  String unwatchedRun(int slot) {
    if (slot < lane.slots()
        && !lane.view().state().isStored()
        && lane.at(slot) instanceof ServerLink link) {
      Identity identity = link.identity();
      return identity == null || identity.isRingway() ? "" : identity.run();
    }
    return "";
  }

  /** Reads the step's key, for its {@link Step#found} or {@link Step#missed}. */
  void read(int slot, Step reader) {
    ReadBatch batch = openBatches[slot];
    if (batch == null) {
      batch = new ReadBatch(slot);
      openBatches[slot] = batch;
      batches.add(batch);
    }
    batch.readers.add(reader);
    if (batch.readers.size() == keysPerRead) {
      sendReads(slot);
    }
  }

  /** Sends it as a client's request, so that the pool salts its token and regrets its failure. */
  void send(int slot, Message request, ReplyListener listener) {
    sendReads(slot);
    scratch.clear();
    request.writeTo(scratch);
    lane.at(slot).send(parser.apply(scratch), listener);
  }

  void delete(int slot, byte[] key, ReplyListener listener) {
    send(slot, out -> dialect.protocol().writeDelete(key, out), listener);
  }

  private void sendReads(int slot) {
    ReadBatch batch = openBatches[slot];
    if (batch != null) {
      openBatches[slot] = null;
      lane.at(slot).ask(batch, batch);
    }
  }

  private final class ReadBatch implements Message, ReplyListener {
    final int slot;
    final List<Step> readers = new ArrayList<>();

    ReadBatch(int slot) {
      this.slot = slot;
    }

    @Override
    public void writeTo(Output out) {
      dialect.writeRead(readers, out);
    }

    @Override
    public void replied(Reply reply) {
      if (reply.isError()) {
        failed(Step.refusalIn(reply));
      } else {
        dialect.dealOut(reply, readers);
      }
    }

    @Override
    public void failed(String reason) {
      readers.forEach(reader -> reader.failed(reason));
    }
  }
}
