package dev.ringway.handover.move;

import static java.nio.charset.StandardCharsets.US_ASCII;

import dev.ringway.protocol.MetaKeys;
import dev.ringway.protocol.Output;
import dev.ringway.protocol.Protocol;
import dev.ringway.protocol.Reply;
import dev.ringway.protocol.ReplyScanner;
import java.util.Arrays;
import java.util.Base64;
import java.util.List;

/** The first line of a reply to one of memcached's meta commands, and the requests for them. */
final class Meta {
  private final List<String> words;
  private final int end;

  Meta(Reply reply) {
    int at = reply.start();
    while (reply.bytes()[at] != '\n') {
      at++;
    }
    end = at + 1;
    words =
        List.of(
            new String(reply.bytes(), reply.start(), at - reply.start(), US_ASCII)
                .strip()
                .split(" "));
  }

  /** Writes a request's line. A key that no line could hold goes in base64. */
  static void write(String command, Key key, String arguments, Output out) {
    boolean isBinary = MetaKeys.needsBase64(key.bytes(), 0, key.bytes().length);
    out.write(command);
    out.write(' ');
    out.write(isBinary ? Base64.getEncoder().encode(key.bytes()) : key.bytes());
    out.write(' ');
    out.writeLine(isBinary ? arguments + " b" : arguments);
  }

  boolean is(String code) {
    return words.get(0).equals(code);
  }

  /** Whether the item is stale, or only holds the place of a value that a client is to load. */
  boolean awaitsAValue() {
    return words.contains("X") || (words.contains("Z") && words.get(1).equals("0"));
  }

  /** Returns what follows the letter of a flag that the request asked for. */
  String flag(char letter) {
    for (String word : words.subList(1, words.size())) {
      if (word.indexOf(letter) == 0) {
        return word.substring(1);
      }
    }
    throw new ReplyScanner.Malformed(Protocol.MEMCACHED);
  }

  /** Returns a copy of the value that follows this line in its reply. */
  byte[] valueIn(Reply reply) {
    return Arrays.copyOfRange(reply.bytes(), end, reply.start() + reply.length() - 2);
  }
}
