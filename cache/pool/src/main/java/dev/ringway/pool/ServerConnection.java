package dev.ringway.pool;

import dev.ringway.protocol.Output;
import dev.ringway.protocol.Protocol;
import dev.ringway.protocol.Reply;
import dev.ringway.protocol.ReplyScanner;
import dev.ringway.protocol.Resp;
import dev.ringway.transport.Connection;
import dev.ringway.transport.Session;
import java.util.ArrayDeque;
import java.util.Queue;

/**
 * One socket of a {@link ServerLink}, from its greeting to its end. It cuts the input into replies.
 * No request is sent until the greeting has succeeded, or it could run in the wrong database.
 */
final class ServerConnection implements Session {
  private static final long NEARBY_NANOS = 250_000;

  private final ServerLink link;
  private final Connection socket;
  private final ReplyScanner scanner;
  private final Reply reply = new Reply();

  /** For each greeting that is still unanswered, what its refusal would mean. */
  private final Queue<String> greetings = new ArrayDeque<>();

  private boolean ended;
  private boolean nearby;
  private boolean timing;
  private long sentNanos;

  ServerConnection(ServerLink link, Connection socket, Protocol protocol) {
    this.link = link;
    this.socket = socket;
    scanner = protocol.newReplyScanner();
  }

  void greet(PoolSettings settings) {
    Output out = new Output();
    if (settings.password() != null) {
      Resp.command(out, "AUTH", settings.password());
      greetings.add("it refused the password; check the pool's");
    }
    if (settings.database() != 0) {
      Resp.command(out, "SELECT", Integer.toString(settings.database()));
      greetings.add(
          "it refused database "
              + settings.database()
              + "; check the pool's database and password");
    }
    send(out);
  }

  boolean isReady() {
    return greetings.isEmpty();
  }

  /** Whether the server has ever answered so fast that the network between cannot be long. */
  boolean isNearby() {
    return nearby;
  }

  /** Call it before sending to a server that owes no reply. */
  void timeNextReply(long nowNanos) {
    timing = !nearby;
    sentNanos = nowNanos;
  }

  long backlog() {
    return socket.backlog();
  }

  /** Sends the output and empties it. */
  void send(Output out) {
    socket.send(out.bytes(), 0, out.size());
    out.clear();
  }

  @Override
  public int received(byte[] bytes, int from, int to) {
    if (timing) {
      timing = false;
      nearby = System.nanoTime() - sentNanos < NEARBY_NANOS;
    }
    int at = from;
    try {
      while (at < to && !ended && scanner.scan(bytes, at, to, reply)) {
        at += reply.length();
        if (isReady()) {
          link.replied(reply);
        } else {
          greetingAnswered();
        }
      }
    } catch (ReplyScanner.Malformed malformed) {
      end(String.valueOf(malformed.getMessage()));
    }
    reply.release();
    return at;
  }

  private void greetingAnswered() {
    String refusal = greetings.remove();
    if (reply.isError()) {
      end(refusal);
    } else if (isReady()) {
      link.flush();
    }
  }

  @Override
  public void inputEnded() {
    closed();
  }

  @Override
  public void refused(String reason) {
    end(reason);
  }

  @Override
  public void closed() {
    end("it closed the connection");
  }

  void end(String cause) {
    if (!ended) {
      ended = true;
      socket.close();
      link.disconnected(cause);
    }
  }
}
