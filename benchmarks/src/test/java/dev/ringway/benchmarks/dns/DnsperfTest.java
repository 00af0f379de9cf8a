package dev.ringway.benchmarks.dns;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.ringway.benchmarks.load.BadReplyException;
import java.time.Duration;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class DnsperfTest {
  private static final String OUTPUT =
      """
        Queries completed:    5000 (100.00%)
        Queries lost:         0 (0.00%)

        Response codes:       NOERROR 5000 (100.00%)
        Average packet size:  request 39, response 103
        Run time (s):         1.500000
        Average Latency (s):  0.000250 (min 0.000010, max 0.004000)
      """;

  @Test
  void readsASummary() {
    assertThat(Dnsperf.read(OUTPUT, Questions.PLAIN))
        .isEqualTo(new Dnsperf.Result(5000, Duration.ofMillis(1500), 250));
  }

  @ParameterizedTest
  @CsvSource({"0 (0.00%), 9 (0.18%)", "NOERROR 5000, NOERROR 4999", "response 103, response 87"})
  void lostWrongOrShortRepliesEndTheRun(String sound, String flawed) {
    assertThatThrownBy(() -> Dnsperf.read(OUTPUT.replace(sound, flawed), Questions.PLAIN))
        .isInstanceOf(BadReplyException.class);
  }
}
