package dev.ringway.node;

import dev.ringway.protocol.Conversation;
import dev.ringway.protocol.Output;
import dev.ringway.protocol.Request;
import dev.ringway.protocol.RequestParser;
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
  private final Keyspace keyspace;
  private final Output out;
  private int parsed;
  private int used;
  private boolean stopped;

  @SuppressWarnings("unchecked") // the array never leaves this class
  Batch(Supplier<R> views, Commands<R> commands, Keyspace keyspace, Output out) {
    requests = (R[]) Stream.generate(views).limit(MAX_REQUESTS).toArray(Request[]::new);
    this.commands = commands;
    this.keyspace = keyspace;
    this.out = out;
  }

  /** Answers the whole requests in these bytes, and returns where it stopped. */
  int serve(Connection client, Conversation<R> conversation, byte[] bytes, int from, int to) {
    used = from;
    stopped = false;
    try {
      do {
        parse(conversation.parser(), bytes, to);
        run(client, conversation);
      } while (parsed == MAX_REQUESTS && !stopped);
      send(client);
      return used;
    } finally {
      // After a fault, another client must not get these replies, nor wait for these locks.
      out.clear();
      keyspace.endRequest();
    }
  }

  private void parse(RequestParser<R> parser, byte[] bytes, int to) {
    keyspace.beginBatch();
    parsed = 0;
    int at = used;
    while (parsed < MAX_REQUESTS && at < to && parser.parse(bytes, at, to, requests[parsed])) {
      R request = requests[parsed++];
      keyspace.expect(request);
      at = request.end();
    }
    if (parsed < MAX_REQUESTS) {
      requests[parsed].release();
    }
    keyspace.prefetch();
  }

  private void run(Connection client, Conversation<R> conversation) {
    for (int i = 0; i < parsed; i++) {
      R request = requests[i];
      if (!stopped) {
        used = request.end();
        runOne(client, conversation, request);
      }
      request.release();
    }
  }

  private void runOne(Connection client, Conversation<R> conversation, R request) {
    keyspace.beginRequest(request);
    if (conversation.takes(request)) {
      commands.refused(request);
      keyspace.endRequest();
      if (!conversation.answer(request, out)) {
        send(client);
        client.finish();
        stopped = true;
      }
    } else {
      int before = out.size();
      commands.run(request);
      keyspace.endRequest();
      if (request.isSilent()) {
        out.truncate(before);
      }
    }
    if (out.size() >= Connection.FULL_WRITE_BYTES) {
      send(client);
      if (client.isCongested()) {
        conversation.parser().rewindTo(request);
        stopped = true;
      }
    }
  }

  private void send(Connection client) {
    client.send(out.bytes(), 0, out.size());
    out.clear();
  }
}
