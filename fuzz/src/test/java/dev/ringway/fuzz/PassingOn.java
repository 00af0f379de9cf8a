package dev.ringway.fuzz;

import static dev.ringway.fuzz.Oracles.bytes;
import static dev.ringway.fuzz.Oracles.onePiece;
import static dev.ringway.fuzz.Oracles.require;
import static dev.ringway.fuzz.Oracles.requireSame;
import static dev.ringway.fuzz.Oracles.text;

import dev.ringway.node.EmbeddedNode;
import dev.ringway.protocol.MemcachedCommand;
import dev.ringway.protocol.MemcachedRequest;
import dev.ringway.protocol.Message;
import dev.ringway.protocol.Output;
import dev.ringway.protocol.Protocol;
import dev.ringway.protocol.Reply;
import dev.ringway.protocol.Request;
import dev.ringway.protocol.RequestParser;
import dev.ringway.protocol.RespRequest;
import dev.ringway.protocol.Rewording;
import dev.ringway.protocol.Routing;
import dev.ringway.transport.EmbeddedSocket;
import java.util.function.Function;

/**
 * Gives a node one request at a time, in the form in which a router passes it on, and requires
 * exactly one reply to each. What a router would answer itself goes to the node as it came.
 */
final class PassingOn {
  private final EmbeddedNode node;
  private final Protocol protocol;
  private final EmbeddedSocket own;
  private final EmbeddedSocket shared;
  private boolean isRepeatable = true;

  PassingOn(EmbeddedNode node, Protocol protocol) {
    this.node = node;
    this.protocol = protocol;
    own = node.connect(protocol);
    shared = protocol == Protocol.RESP ? own : node.connect(protocol);
  }

  /** Whether another node must have given the same replies. */
  boolean isRepeatable() {
    return isRepeatable;
  }

  String ask(byte[] input) {
    if (protocol == Protocol.MEMCACHED) {
      // The first request settles whether a connection is binary.
      boolean isBinary = input.length > 0 && input[0] == (byte) 0x80;
      node.ask(own, isBinary ? "\u0080\n" + "\0".repeat(22) : "mn\r\n", onePiece());
    }
    return protocol == Protocol.RESP
        ? ask(input, RequestChecks.RESP, this::passOn)
        : ask(input, RequestChecks.MEMCACHED, this::passOn);
  }

  private <R extends Request> String ask(
      byte[] input, RequestChecks<R> dialect, Function<R, String> passOn) {
    RequestParser<R> parser = dialect.parsers().get();
    R request = dialect.views().get();
    StringBuilder replies = new StringBuilder();
    for (int at = 0, end; at < input.length && !own.hasEnded(); at = end) {
      boolean isWhole = parser.parse(input, at, input.length, request);
      end = isWhole ? Math.min(request.end(), input.length) : input.length;
      String reply = isWhole && request.refusal() == null ? passOn.apply(request) : null;
      replies.append(reply != null ? reply : node.ask(own, text(input, at, end - at), onePiece()));
    }
    return replies.toString();
  }

  private String passOn(RespRequest request) {
    isRepeatable &=
        switch (request.command()) {
          case CLIENT, HELLO, INFO, TIME, DEADLINE, RANDOMKEY, HRANDFIELD -> false;
          default -> true;
        };
    String answer = node.ask(shared, written(request), onePiece());
    // A client that tracks keys is also pushed their changes.
    if (!answer.contains(">2\r\n$10\r\ninvalidate\r\n")) {
      onlyReplyIn(protocol, bytes(answer));
    }
    return answer;
  }

  private String passOn(MemcachedRequest request) {
    isRepeatable &= !differsThroughARouter(request);
    if (request.routing() == Routing.LOCAL || request.routing() == Routing.NOT_ROUTED) {
      return null;
    }
    Reply reply = onlyReplyIn(protocol, bytes(node.ask(shared, written(request), onePiece())));
    if (!request.needsRewording()) {
      return request.isSilent() ? "" : written(reply);
    }
    Rewording rewording = new Rewording();
    rewording.begin(request);
    return written(rewording.of(reply));
  }

  /** All of these are in docs/protocols.md. */
  private static boolean differsThroughARouter(MemcachedRequest request) {
    return switch (request.command()) {
      case STATS, DEADLINE -> true;
      case MA -> request.meta().has('N') && (request.meta().has('q') || isAfter2038(request));
      default -> isAfter2038(request);
    };
  }

  private static boolean isAfter2038(MemcachedRequest request) {
    long expiry =
        request.command() == MemcachedCommand.MA
            ? request.meta().firstExpiry()
            : request.meta().expiry();
    return request.isBinary() && expiry > Integer.MAX_VALUE;
  }

  static Reply onlyReplyIn(Protocol protocol, byte[] bytes) {
    Reply reply = new Reply();
    require(
        bytes.length > 0 && protocol.newReplyScanner().scan(bytes, 0, bytes.length, reply),
        "a request gets a whole reply");
    requireSame(bytes.length, reply.length(), "a request gets only one reply");
    return reply;
  }

  private static String written(Message message) {
    Output out = new Output();
    message.writeTo(out);
    return text(out.bytes(), 0, out.size());
  }
}
