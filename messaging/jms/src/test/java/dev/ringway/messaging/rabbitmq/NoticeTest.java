package dev.ringway.messaging.rabbitmq;

import static java.nio.charset.StandardCharsets.US_ASCII;
import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;

class NoticeTest {
  @Test
  void aTimeBeyondTheLatestIsNotTakenForANegativeOne() {
    assertThat(Notice.decode(Notice.ROLL_CALL.encode())).contains(Notice.ROLL_CALL);
    assertThat(Notice.decode("ringway1 HERE a 0 1 9723372036854775807".getBytes(US_ASCII)))
        .isEmpty();
  }
}
