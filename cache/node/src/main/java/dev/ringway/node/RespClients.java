package dev.ringway.node;

import dev.ringway.protocol.Allowance;
import dev.ringway.protocol.Output;
import dev.ringway.protocol.Resp;
import dev.ringway.protocol.RespConversation;
import dev.ringway.protocol.RespRequest;
import dev.ringway.transport.Connection;
import java.util.Map;
import java.util.concurrent.ConcurrentSkipListMap;

/** A node's RESP connections, on all its threads, for CLIENT LIST and CLIENT KILL. */
final class RespClients {
  private record Member(Connection connection, RespConversation conversation) {}

  /** A connection leaves only when it can run nothing more. */
  private final Map<Long, Member> byId = new ConcurrentSkipListMap<>();

  private final Allowance allowance = new Allowance(Runtime.getRuntime().maxMemory() / 4);

  /** What all transactions and watches may hold together. */
  Allowance allowance() {
    return allowance;
  }

  void add(Connection connection, RespConversation conversation) {
    byId.put(conversation.id(), new Member(connection, conversation));
  }

  void remove(RespConversation conversation) {
    byId.remove(conversation.id());
  }

  /** Answers a subcommand of CLIENT; false if it is not one of these. */
  boolean answer(RespClient asker, RespRequest request, Output out) {
    if (request.is(1, "LIST")) {
      list(asker, request, out);
    } else if (request.is(1, "KILL")) {
      kill(asker, request, out);
    } else {
      return false;
    }
    return true;
  }

  private void list(RespClient asker, RespRequest request, Output out) {
    boolean ofNormalType =
        request.arguments() == 4 && request.is(2, "TYPE") && request.is(3, "NORMAL");
    if (request.arguments() > 2 && !ofNormalType) {
      out.writeLine(Resp.SYNTAX_ERROR + "; use CLIENT LIST [TYPE normal]");
      return;
    }
    StringBuilder lines = new StringBuilder();
    byId.values().forEach(member -> lines.append(member.conversation.describe()));
    asker.conversation().version().verbatim(out, lines.toString());
  }

  /** The victim's own thread closes it, so a batch that it has begun ends before the reply. */
  private void kill(Client asker, RespRequest request, Output out) {
    if (request.arguments() != 4 || !request.is(2, "ID")) {
      out.writeLine(Resp.SYNTAX_ERROR + "; use CLIENT KILL ID id");
      return;
    }
    Member victim = byId.get(request.integer(3));
    // As in Redis, a client's KILL skips the client itself.
    if (victim == null || victim.connection.equals(asker.connection())) {
      Resp.integer(out, 0);
    } else {
      asker.answerLater(() -> victim.connection.loop().execute(() -> close(victim, asker)));
    }
  }

  private void close(Member victim, Client asker) {
    victim.connection.close();
    Output reply = new Output();
    Resp.integer(reply, byId.remove(victim.conversation.id()) == null ? 0 : 1);
    asker
        .connection()
        .loop()
        .execute(
            () -> {
              asker.send(reply);
              asker.answered();
            });
  }
}
