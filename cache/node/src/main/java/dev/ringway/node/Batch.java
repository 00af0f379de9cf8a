package dev.ringway.node;

import dev.ringway.protocol.Conversation;
import dev.ringway.protocol.Deadline;
import dev.ringway.protocol.Output;
import dev.ringway.protocol.Pinned;
import dev.ringway.protocol.Request;
import dev.ringway.protocol.RequestParser;
import dev.ringway.store.PinnedShareFullException;
import dev.ringway.transport.Connection;
import java.util.function.Supplier;
import java.util.stream.Stream;

/**
 * Runs the requests of one read together.
 *
 * <p>A lookup spends most of its time waiting for memory. So all requests are parsed first, then
 * the memory of all their keys is asked for at once, and only then do they run, in order. Their
 * replies leave in one write. Nothing is allocated on the way.
 */
final class Batch<R extends Request> {
  private static final int MAX_REQUESTS = 64;

  private final R[] requests;
  private final Commands<R> commands;
  private final KeyLocks locks;
  private final Counts counts;
  private final DeadlineGuard guard;
  private final Output out;
  private int parsed;
  private int used;
  private boolean stopped;

  @SuppressWarnings("unchecked") // the array never leaves this class
  Batch(Supplier<R> views, Commands<R> commands, Keyspace keyspace, Output out) {
    requests = (R[]) Stream.generate(views).limit(MAX_REQUESTS).toArray(Request[]::new);
    this.commands = commands;
    locks = keyspace.locks();
    counts = keyspace.counts();
    guard = locks.guard();
    this.out = out;
  }

  /** Answers the whole requests in these bytes, and returns where it stopped. */
  int serve(Client client, Conversation<R> conversation, byte[] bytes, int from, int to) {
    used = from;
    stopped = false;
    try {
      do {
        locks.select(conversation.database());
        parse(conversation.parser(), bytes, to);
        run(client, conversation);
      } while (parsed == MAX_REQUESTS && !stopped);
      client.send(out);
      counts.add(Count.BYTES_READ, used - from);
      return used;
    } finally {
      // After a fault, another client must not get these replies, nor wait for these locks.
      out.clear();
      locks.endRequest();
    }
  }

  private void parse(RequestParser<R> parser, byte[] bytes, int to) {
    locks.beginBatch();
    guard.reset();
    parsed = 0;
    int at = used;
    while (parsed < MAX_REQUESTS && at < to && parser.parse(bytes, at, to, requests[parsed])) {
      R request = requests[parsed++];
      locks.expect(request);
      at = request.end();
    }
    if (parsed < MAX_REQUESTS) {
      requests[parsed].release();
    }
    locks.prefetch();
  }

  private void run(Client client, Conversation<R> conversation) {
    for (int i = 0; i < parsed; i++) {
      R request = requests[i];
      if (!stopped) {
        used = request.end();
        runOne(client, conversation, request);
      }
      request.release();
    }
  }

  private void runOne(Client client, Conversation<R> conversation, R request) {
    locks.beginRequest(request);
    counts.add(Count.TOTAL_REQUESTS);
    if (conversation.takes(request)) {
      answerLocally(client, conversation, request);
    } else {
      runOnData(client, conversation, request);
    }
    if (out.size() >= Connection.FULL_WRITE_BYTES || client.hasQueued() || client.isWaiting()) {
      client.send(out);
      if (client.connection().isCongested() || client.isWaiting()) {
        conversation.parser().rewindTo(request);
        stopped = true;
      }
    }
  }

  private void answerLocally(Client client, Conversation<R> conversation, R request) {
    guard.reset();
    if (request.refusal() != null
        && conversation.isLoggedIn()
        && !conversation.deadline().hasPassed()) {
      commands.refused(request);
      locks.endRequest();
    }
    if (!conversation.answer(request, out)) {
      client.send(out);
      client.connection().finish();
      stopped = true;
    }
  }

  private void runOnData(Client client, Conversation<R> conversation, R request) {
    int before = out.size();
    if (conversation.deadline().isSet()) {
      guard.watch(conversation.deadline(), commands.onlyReads(request));
    }
    try {
      commands.run(request, client);
    } catch (DeadlineGuard.TooLate tooLate) {
      out.truncate(before);
      conversation.protocol().writeError(out, Deadline.PASSED);
    } catch (PinnedShareFullException full) {
      out.truncate(before);
      conversation.protocol().writeError(out, Pinned.FULL);
    }
    locks.endRequest();
    if (request.isSilent()) {
      out.truncate(before);
    }
  }
}
