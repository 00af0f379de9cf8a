package dev.ringway.node;

import dev.ringway.protocol.Conversation;
import dev.ringway.protocol.Output;
import dev.ringway.protocol.Request;
import dev.ringway.transport.Session;

/** One client of a node. Its requests run within {@link #received}, and at no other time. */
record ClientSession<R extends Request>(
    Client client, Conversation<R> conversation, Batch<R> batch, Runnable onClose)
    implements Session {
  @Override
  public int received(byte[] bytes, int from, int to) {
    client.beforeRequests();
    return batch.serve(client, conversation, bytes, from, to);
  }

  @Override
  public void inputEnded() {
    client.connection().finish();
  }

  @Override
  public void refused(String reason) {
    Output out = new Output();
    conversation.protocol().writeError(out, reason);
    client.send(out);
  }

  @Override
  public void closed() {
    onClose.run();
  }
}
