package dev.ringway.router;

import dev.ringway.pool.Conduct;
import dev.ringway.pool.Greeting;
import dev.ringway.pool.LinkMode;
import dev.ringway.pool.Pool;
import dev.ringway.pool.ReplyListener;
import dev.ringway.pool.ServerLink;
import dev.ringway.protocol.Message;
import dev.ringway.protocol.Protocol;
import dev.ringway.protocol.Reply;
import dev.ringway.protocol.RespVersion;
import dev.ringway.ring.Server;
import dev.ringway.ring.change.Lease;
import dev.ringway.transport.Loop;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;

/**
 * Links to the servers of a pool for requests that touch no key, and so need no lease. Confined to
 * one loop.
 */
final class SideLinks implements Conduct {
  /** A server's reply, or an error in its place. */
  record Answer(Reply reply, boolean isFromServer) {
    static Answer ofFailure(String reason) {
      return new Answer(Reply.ofResp(out -> Protocol.RESP.writeError(out, reason)), false);
    }
  }

  private record Target(String address, RespVersion version) {}

  private final Pool pool;
  private final Loop loop;
  private final Map<Target, ServerLink> links = new HashMap<>();

  SideLinks(Pool pool, Loop loop) {
    this.pool = pool;
    this.loop = loop;
  }

  CompletableFuture<Answer> ask(Server server, RespVersion version, Message request) {
    CompletableFuture<Answer> answer = new CompletableFuture<>();
    LinkMode mode = new LinkMode(Protocol.RESP, 0, version);
    links
        .computeIfAbsent(
            new Target(server.address(), version),
            unused -> pool.openLink(loop, server, mode, this, pool.membership().lease()))
        .ask(
            request,
            ReplyListener.of(
                reply -> answer.complete(new Answer(Reply.ofResp(reply), true)),
                reason -> answer.complete(Answer.ofFailure(reason))));
    return answer;
  }

  void keepOnly(Collection<String> addresses) {
    List.copyOf(links.keySet()).stream()
        .filter(target -> !addresses.contains(target.address()))
        .map(links::remove)
        .forEach(ServerLink::close);
  }

  @Override
  public void greet(Greeting greeting, Lease lease) {
    greeting.logIn(0);
  }

  @Override
  public boolean permits(Lease lease, long nowNanos) {
    return true;
  }

  @Override
  public boolean heedsObjections() {
    return false;
  }
}
