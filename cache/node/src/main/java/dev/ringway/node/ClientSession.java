package dev.ringway.node;

import dev.ringway.protocol.Conversation;
import dev.ringway.protocol.Output;
import dev.ringway.protocol.Request;
import dev.ringway.transport.Connection;
import dev.ringway.transport.Session;

/** One client of a node. Every request is answered before {@link #received} returns. */
record ClientSession<R extends Request>(
    Connection client, Conversation<R> conversation, Batch<R> batch) implements Session {
  @Override
  public int received(byte[] bytes, int from, int to) {
    return batch.serve(client, conversation, bytes, from, to);
  }

  @Override
  public void inputEnded() {
    client.finish();
  }

  @Override
  public void refused(String reason) {
    Output out = new Output();
    conversation.protocol().writeError(out, reason);
    client.send(out.bytes(), 0, out.size());
  }
}
