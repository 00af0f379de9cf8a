package dev.ringway.pool;

import static java.nio.charset.StandardCharsets.US_ASCII;
import static org.assertj.core.api.Assertions.assertThat;

import dev.ringway.protocol.Protocol;
import dev.ringway.protocol.Reply;
import org.junit.jupiter.api.Test;

class CasTokensTest {
  @Test
  void aReplyWhoseTokenIsNoNumberStillReachesItsClient() {
    assertThat(salted("VALUE k 0 1 7\r\nv\r\nEND\r\n")).startsWith("VALUE k 0 1 12\r\n");
    assertThat(salted("VALUE k 0 1 x\r\nv\r\nEND\r\n")).startsWith("VALUE k 0 1 x\r\n");
  }

  @Test
  void aLengthIsNeverTakenForAToken() {
    assertThat(salted("V?L k  2 1\r\nv\r\nEND\r\n")).isEqualTo("V?L k  2 1\r\nv\r\nEND");
  }

  private static String salted(String text) {
    Reply reply = new Reply();
    Protocol.MEMCACHED.newReplyScanner().scan(text.getBytes(US_ASCII), 0, text.length(), reply);
    return new CasTokens().saltFor(null, reply, 5).toString();
  }
}
