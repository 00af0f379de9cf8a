package dev.ringway.messaging.jms;

import static org.assertj.core.api.Assertions.assertThat;

import dev.ringway.messaging.spi.Reply;
import jakarta.jms.JMSException;
import java.time.Duration;
import java.util.Collections;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class PrefetchTest {
  private int window = 1;
  private long now;
  private final Prefetch prefetch = new Prefetch((messages, bytesEach) -> window = messages, now);

  private void receive(int messages, int waitMillis) throws JMSException {
    long askedAt = now;
    now += Duration.ofMillis(waitMillis).toNanos();
    prefetch.adjust(Collections.nCopies(messages, new Reply(new byte[100])), askedAt, now);
  }

  @ParameterizedTest
  @ValueSource(ints = {1, 20, 45, 150})
  void itGrowsForAFastHandlerHoweverFarTheBrokerIs(int roundTripMillis) throws JMSException {
    for (int trip = 0; trip < 200; trip++) {
      for (int poll = 0; poll < roundTripMillis / 50; poll++) {
        receive(0, 50);
      }
      receive(window, roundTripMillis % 50);
    }

    assertThat(window).isGreaterThan(500);
  }

  @ParameterizedTest
  @ValueSource(ints = {24, 25, 26, 50, 500})
  void itIsAtMostThreeTimesWhatWasTaken(int stallMillis) throws JMSException {
    receive(1, 1);
    receive(1, stallMillis);

    assertThat(window).isBetween(2, 6);
  }

  @Test
  void itStaysSmallForASlowHandlerAndForATrickle() throws JMSException {
    for (int i = 0; i < 100; i++) {
      receive(1, 40);
    }
    assertThat(window).isLessThanOrEqualTo(2);

    for (int i = 0; i < 100; i++) {
      now += Duration.ofMillis(100).toNanos();
      receive(1, 0);
    }
    assertThat(window).isLessThanOrEqualTo(2);
  }
}
