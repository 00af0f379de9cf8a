package dev.ringway.brokers;

import static org.assertj.core.api.Assertions.assertThat;

import dev.ringway.messaging.Messaging;
import dev.ringway.testkit.Manual;
import org.junit.jupiter.api.Test;

class ManualTest {
  /** No host is contacted, since that waits for the first use. */
  @Test
  void theUrlsAreAccepted() {
    assertThat(Manual.page("brokers.md").examples("text").stream().flatMap(String::lines))
        .isNotEmpty()
        .allSatisfy(url -> Messaging.connect(url).close());
  }
}
