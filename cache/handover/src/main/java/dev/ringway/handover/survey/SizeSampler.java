package dev.ringway.handover.survey;

import dev.ringway.protocol.Output;
import dev.ringway.protocol.Pinned;
import dev.ringway.protocol.Reply;
import dev.ringway.protocol.Resp;
import java.util.ArrayList;
import java.util.List;

/**
 * Counts listed keys, and asks MEMORY USAGE of those that move, on a connection of its own. It asks
 * of every key in a small transfer, and of ever fewer as a transfer grows.
 */
final class SizeSampler implements ServerAccess.KeyVisitor, AutoCloseable {
  private static final int KEYS_FOR_EACH_STRIDE = 100_000;
  private static final int BATCH = 500;

  private record Question(Tally tally, long standsFor, boolean isPinned) {}

  private final RespAccess access;
  private final Census census;
  private final Output batch = new Output();
  private final List<Question> questions = new ArrayList<>();
  private int batchDatabase;

  SizeSampler(RespAccess access, Census census) {
    this.access = access;
    this.census = census;
  }

  @Override
  public void visit(int database, byte[] bytes, int offset, int length) {
    Tally tally = census.count(bytes, offset, length);
    if (tally == null) {
      return;
    }
    tally.databases().set(database);
    long stride = tally.needsEverySize() ? 1 : 1 + tally.keys() / KEYS_FOR_EACH_STRIDE;
    if (tally.keys() % stride != 0) {
      return;
    }
    if (database != batchDatabase || questions.size() == BATCH) {
      finish();
      batchDatabase = database;
    }
    Resp.array(batch, 3);
    Resp.bulk(batch, "MEMORY");
    Resp.bulk(batch, "USAGE");
    Resp.bulk(batch, bytes, offset, length);
    questions.add(new Question(tally, stride, Pinned.covers(bytes, offset, length)));
  }

  /** Asks what has not been asked yet. */
  void finish() {
    if (questions.isEmpty()) {
      return;
    }
    RespLink link = access.in(batchDatabase);
    link.send(batch);
    for (Question question : questions) {
      Reply reply = link.read();
      if (RespLink.isInteger(reply)) {
        question.tally().measured(reply.integer(), question.standsFor());
        if (question.isPinned()) {
          question.tally().measuredPinned(reply.integer(), question.standsFor());
        }
      } else if (reply.isError()) {
        census.noteUnknownSize();
      }
    }
    batch.clear();
    questions.clear();
  }

  @Override
  public void close() {
    access.close();
  }
}
