package dev.ringway.node;

import dev.ringway.protocol.Output;
import dev.ringway.protocol.Resp;
import dev.ringway.protocol.RespCommand;
import dev.ringway.protocol.RespConversation;
import dev.ringway.protocol.RespRequest;
import dev.ringway.protocol.RespTransaction;
import java.util.function.Function;

/**
 * EXEC. It locks the whole store, so no other thread sees or changes anything between its commands,
 * and the watches and the deadline are checked under the same locks.
 */
final class RespTransactions {
  private final Keyspace keys;
  private final Output out;
  private final Commands<RespRequest> commands;
  private final RespRequest queued = new RespRequest();
  private boolean isRunning;

  RespTransactions(Keyspace keys, Output out, Commands<RespRequest> commands) {
    this.keys = keys;
    this.out = out;
    this.commands = commands;
  }

  boolean isRunning() {
    return isRunning;
  }

  void execute(RespClient client) {
    isRunning = true;
    try {
      client.conversation().execute(transaction -> run(transaction, client));
    } finally {
      isRunning = false;
      queued.release();
    }
  }

  private void run(RespTransaction transaction, RespClient client) {
    Function<RespRequest, String> info = infoFor(transaction, client.conversation());
    keys.locks().lockEverything();
    if (!client.watched().areUnchanged(keys)) {
      client.conversation().version().nilArray(out);
      return;
    }
    Resp.array(out, transaction.size());
    for (int i = 0; i < transaction.size(); i++) {
      int start = out.size();
      transaction.read(i, queued);
      runQueued(client, info);
      // The command has run, so only a reply that carries data may give way.
      if (out.size() > Keyspace.MAX_REPLY_BYTES && "+-:".indexOf(out.bytes()[start]) < 0) {
        out.truncate(start);
        out.writeLine(RespError.replyTooLarge().line());
      }
    }
  }

  /** INFO takes the store's locks itself, so it is answered from just before the transaction. */
  private Function<RespRequest, String> infoFor(
      RespTransaction transaction, RespConversation conversation) {
    for (int i = 0; i < transaction.size(); i++) {
      transaction.read(i, queued);
      if (queued.command() == RespCommand.INFO) {
        return conversation.info();
      }
    }
    return unused -> "";
  }

  private void runQueued(RespClient client, Function<RespRequest, String> info) {
    RespConversation conversation = client.conversation();
    if (queued.command() == RespCommand.INFO) {
      conversation.version().verbatim(out, info.apply(queued));
    } else if (conversation.takes(queued)) {
      conversation.answer(queued, out);
    } else {
      keys.locks().beginQueued(queued);
      commands.run(queued, client);
    }
  }
}
