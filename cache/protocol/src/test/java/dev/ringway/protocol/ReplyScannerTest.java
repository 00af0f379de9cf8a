package dev.ringway.protocol;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.junit.jupiter.api.Test;

class ReplyScannerTest {
  @Test
  void findsRespRepliesAndTheirElementsHoweverTheyAreCut() {
    String nested = "*2\r\n*1\r\n$2\r\n\r\n\r\n*0\r\n";
    String replies = "+OK\r\n-ERR no\r\n$0\r\n\r\n$-1\r\n*-1\r\n*3\r\n:-5\r\n" + nested + "$-1\r\n";
    for (int piece = 1; piece <= replies.length(); piece++) {
      assertThat(scan(Protocol.RESP, replies, piece))
          .containsExactly(
              "5 []",
              "9 error []",
              "6 []",
              "5 []",
              "5 []",
              "34 [:-5\r\n, " + nested + ", $-1\r\n]");
    }
  }

  @Test
  void findsMemcachedRepliesAndTheirValuesHoweverTheyAreCut() {
    String first = "VALUE a\tb 1 5\r\nEND\r\n\r\n";
    String second = "VALUE c 0 0 77\r\n\r\n";
    String replies = "STORED\r\n" + first + second + "END\r\n5\r\nSERVER_ERROR x\r\nVERSION 1\r\n";
    for (int piece = 1; piece <= replies.length(); piece++) {
      assertThat(scan(Protocol.MEMCACHED, replies, piece))
          .containsExactly(
              "8 []", "45 [" + first + ", " + second + "]", "3 []", "16 error []", "11 []");
    }
  }

  @Test
  void aTokenIsNeverLookedForInTheNextReply() {
    byte[] two = "M\r\nHD c5\r\n".getBytes(ISO_8859_1);
    Reply first = new Reply();
    Protocol.MEMCACHED.newReplyScanner().scan(two, 0, two.length, first);
    assertThat(MetaReply.token(first)).isEqualTo(-1);
  }

  @Test
  void theOtherProtocolIsNoReply() {
    assertThatThrownBy(() -> scan(Protocol.RESP, "ERROR\r\n", 9))
        .isInstanceOf(ReplyScanner.Malformed.class);
    assertThatThrownBy(() -> scan(Protocol.MEMCACHED, "$-1\r\n", 9))
        .isInstanceOf(ReplyScanner.Malformed.class);
  }

  private static List<String> scan(Protocol protocol, String text, int piece) {
    ReplyScanner scanner = protocol.newReplyScanner();
    Reply reply = new Reply();
    List<String> found = new ArrayList<>();
    int at = 0;
    for (int to = 0; to < text.length(); ) {
      to = Math.min(text.length(), to + piece);
      byte[] arrived = Arrays.copyOf(text.getBytes(ISO_8859_1), to);
      while (at < to && scanner.scan(arrived, at, to, reply)) {
        List<String> elements = new ArrayList<>();
        for (int i = 0; i < reply.elements(); i++) {
          elements.add(text.substring(reply.elementStart(i), reply.elementStart(i + 1)));
        }
        found.add(reply.length() + (reply.isError() ? " error " : " ") + elements);
        at += reply.length();
      }
      reply.release();
    }
    return found;
  }
}
