package dev.ringway.router;

import dev.ringway.protocol.Conversation;
import dev.ringway.protocol.Request;
import dev.ringway.router.Meter.Count;
import dev.ringway.transport.Connection;
import dev.ringway.transport.Session;

/**
 * Reads the requests of one client of the router, for as long as its reply queue has room.
 *
 * @param request the view that all clients of this thread parse into
 */
record ClientSession<R extends Request>(
    Connection client,
    Switchboard<R> board,
    Conversation<R> conversation,
    ReplyQueue replies,
    Forwarder<R> forwarder,
    R request)
    implements Session {
  @Override
  public int received(byte[] bytes, int from, int to) {
    int at = from;
    int taken = 0;
    forwarder.refresh();
    while (at < to && replies.admits() && conversation.parser().parse(bytes, at, to, request)) {
      boolean isLocal = conversation.takes(request);
      if (!isLocal && !forwarder.admits(request, replies)) {
        break;
      }
      Call call = replies.add(request.isSilent(), request.end() - at);
      at = request.end();
      taken++;
      if (isLocal) {
        answerHere(call);
      } else {
        forwarder.dispatch(request, call);
      }
    }
    request.release();
    board.meter().add(Count.REQUESTS, taken);
    replies.endOfRead();
    return at;
  }

  private void answerHere(Call call) {
    call.answer(
        out -> {
          if (!conversation.answer(request, out)) {
            replies.closeWhenAnswered();
          }
        });
  }

  @Override
  public void inputEnded() {
    replies.closeWhenAnswered();
    replies.flush();
  }

  @Override
  public boolean isAtRest() {
    return replies.isEmpty() && !forwarder.isInTransaction();
  }

  @Override
  public void closed() {
    board.meter().add(replies.endsInOrder() ? Count.CLIENT_EOFS : Count.CLIENT_ERRORS, 1);
    replies.abandon();
    forwarder.closed();
  }

  @Override
  public void refused(String reason) {
    replies.add(/* silent= */ false, 0).failed(reason);
    inputEnded();
  }

  @Override
  public boolean owesReplies() {
    return true;
  }
}
