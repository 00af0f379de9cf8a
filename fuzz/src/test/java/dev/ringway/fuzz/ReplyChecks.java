package dev.ringway.fuzz;

import static dev.ringway.fuzz.Oracles.require;
import static dev.ringway.fuzz.Oracles.requireSame;

import dev.ringway.protocol.MetaReply;
import dev.ringway.protocol.Protocol;
import dev.ringway.protocol.Reply;
import dev.ringway.protocol.ReplyScanner;
import java.util.ArrayList;
import java.util.List;
import java.util.function.IntSupplier;

/** Replies and their elements end at the same places however they arrive, or are malformed. */
final class ReplyChecks {
  private ReplyChecks() {}

  static void memcached(byte[] input) {
    verify(Protocol.MEMCACHED, input);
  }

  static void resp(byte[] input) {
    verify(Protocol.RESP, input);
  }

  private static void verify(Protocol protocol, byte[] input) {
    requireSame(
        scan(protocol, input, Oracles.onePiece()),
        scan(protocol, input, Oracles.pieces(input)),
        "replies do not depend on how they arrive");
  }

  private static List<String> scan(Protocol protocol, byte[] input, IntSupplier pieces) {
    ReplyScanner scanner = protocol.newReplyScanner();
    Reply reply = new Reply();
    List<String> seen = new ArrayList<>();
    Arrivals.offer(
        input,
        pieces,
        (bytes, from) -> {
          try {
            if (!scanner.scan(bytes, from, bytes.length, reply)) {
              return from;
            }
          } catch (ReplyScanner.Malformed malformed) {
            seen.add("malformed");
            return Arrivals.STOP;
          }
          require(from + reply.length() <= bytes.length, "a reply has arrived whole");
          seen.add(describe(protocol, reply));
          return from + reply.length();
        });
    return seen;
  }

  private static String describe(Protocol protocol, Reply reply) {
    StringBuilder text = new StringBuilder(reply.length() + " " + reply.isError());
    for (int element = 0; element < reply.elements(); element++) {
      int length = reply.elementStart(element + 1) - reply.elementStart(element);
      require(length > 0, "elements follow each other");
      if (protocol == Protocol.RESP) {
        requireSame(length, reply.respElement(element).length(), "an element is a whole reply");
      }
      text.append(' ').append(length);
    }
    if (protocol == Protocol.MEMCACHED) {
      int token = MetaReply.token(reply);
      require(token < reply.start() + reply.length(), "a token lies within its reply");
      text.append(token < 0 ? "" : " token at " + (token - reply.start()));
    }
    return text.toString();
  }
}
