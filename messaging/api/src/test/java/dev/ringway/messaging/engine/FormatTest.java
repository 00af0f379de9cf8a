package dev.ringway.messaging.engine;

import static org.assertj.core.api.Assertions.assertThat;

import dev.ringway.messaging.DeadLetter;
import dev.ringway.messaging.spi.Destination;
import java.time.Instant;
import java.util.Arrays;
import java.util.HexFormat;
import org.junit.jupiter.api.Test;

/** Brokers hold these bytes across upgrades. */
class FormatTest {
  private static final String MESSAGE =
      "5257014d"
          + "0000000000000005"
          + "000169"
          + "00016b"
          + "000f72696e677761792e71756575652e72"
          + "000174"
          + "ff";

  @Test
  void aMessageOfVersionOneStaysAsItIs() {
    Envelope.ResultAddress address = new Envelope.ResultAddress(Destination.queue("r"), "t");
    Envelope envelope = new Envelope("i", "k", 5, address, new byte[] {-1});

    assertThat(HexFormat.of().formatHex(envelope.encode())).isEqualTo(MESSAGE);
    assertThat(Envelope.decode(HexFormat.of().parseHex(MESSAGE)))
        .usingRecursiveComparison()
        .isEqualTo(envelope);
  }

  @Test
  void aDeadLetterOfVersionOneStaysReadable() {
    String stored =
        "52570144"
            + "0000000000000001"
            + "0000000000000002"
            + "0000000000000003"
            + "000163"
            + "000173"
            + MESSAGE;

    assertThat(StoredLetter.decode(HexFormat.of().parseHex(stored)).shown())
        .usingRecursiveComparison()
        .isEqualTo(new DeadLetter("i", "k", Instant.ofEpochMilli(2), 3, "c", "s", new byte[] {-1}));
  }

  @Test
  void aMessageThatIsCutAnywhereInItsHeadIsUnreadable() {
    byte[] whole = HexFormat.of().parseHex(MESSAGE);
    for (int length = 0; length < whole.length - 1; length++) {
      Held held =
          Held.of(FakeBroker.Delivered.of(Arrays.copyOf(whole, length)), Destination.queue("q"));
      assertThat(held.unreadable).isNotNull();
    }
  }
}
