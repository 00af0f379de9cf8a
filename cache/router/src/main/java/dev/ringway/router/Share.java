package dev.ringway.router;

import dev.ringway.pool.Destination;
import dev.ringway.pool.ReplyListener;
import dev.ringway.protocol.KeyList;
import dev.ringway.protocol.Message;
import dev.ringway.protocol.Reply;
import dev.ringway.protocol.RespRequest;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * One server's part of a {@link Transaction}. It stands in for that server while the commands are
 * routed, then sends them between MULTI and EXEC, and deals the replies out.
 */
final class Share implements Destination, ReplyListener {
  private static final RespRequest MULTI = RespRequest.of("MULTI");
  private static final RespRequest EXEC = RespRequest.of("EXEC");

  private final Transaction whole;
  private final List<RespRequest> requests = new ArrayList<>(List.of(MULTI));
  private final List<ReplyListener> listeners = new ArrayList<>();
  private int unanswered;

  /** Why the server would not queue a command, which its reply to EXEC does not say. */
  private @Nullable String firstError;

  Share(Transaction whole) {
    this.whole = whole;
  }

  @Override
  public void send(KeyList request, ReplyListener listener) {
    ask(request, listener);
  }

  @Override
  public void ask(Message request, ReplyListener listener) {
    requests.add(request instanceof RespRequest queued ? queued : RespRequest.copyOf(request));
    listeners.add(listener);
  }

  @Override
  public void sendAndForget(KeyList write) {
    send(write, NOBODY);
  }

  @Override
  public void sendTogether(List<? extends KeyList> several, ReplyListener listener) {
    several.forEach(request -> send(request, listener));
  }

  @Override
  public boolean isSilent() {
    return false;
  }

  @Override
  public long connectionsLost() {
    return 0;
  }

  void sendTo(Destination server) {
    requests.add(EXEC);
    unanswered = requests.size();
    server.sendTogether(requests, this);
  }

  @Override
  public void replied(Reply reply) {
    if (--unanswered > 0) {
      firstError = firstError == null && reply.isError() ? reply.toString() : firstError;
    } else if (reply.isError() && firstError != null) {
      didNotRun(Reply.ofResp(Transaction.aborted(firstError)));
    } else if (reply.isError() || reply.isNil()) {
      didNotRun(reply);
    } else {
      for (int i = 0; i < listeners.size(); i++) {
        listeners.get(i).replied(reply.respElement(i));
      }
      whole.shareEnded();
    }
  }

  private void didNotRun(Reply reply) {
    if (whole.hasOneShare()) {
      whole.end(reply);
    } else {
      listeners.forEach(listener -> listener.replied(reply));
      whole.shareEnded();
    }
  }

  @Override
  public void failed(String reason) {
    if (--unanswered == 0) {
      listeners.forEach(listener -> listener.failed(reason));
      whole.shareFailed(reason);
    }
  }
}
