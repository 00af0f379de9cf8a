package dev.ringway.messaging.rabbitmq;

import static org.assertj.core.api.Assertions.assertThat;

import dev.ringway.messaging.spi.PendingSend;
import java.util.concurrent.CompletableFuture;
import org.junit.jupiter.api.Test;

class ConfirmsTest {
  private final Confirms confirms = new Confirms();

  @Test
  void aRefusedSendIsRepeatedUnlessALaterOneOfItsKeyWasStored() throws InterruptedException {
    PendingSend overtaken = expect(1, "a");
    PendingSend otherKey = expect(2, "b");
    PendingSend later = expect(3, "a");
    PendingSend last = expect(4, "a");

    assertThat(confirms.stored(3, false)).containsExactly(later);
    confirms.refused(4, true);

    Confirms.Leftovers leftovers = confirms.settle();
    assertThat(leftovers.overtaken()).containsExactly(overtaken);
    assertThat(leftovers.repeatable()).containsExactly(otherKey, last);
  }

  @Test
  void theConfirmOfAReturnedMessageDoesNotCount() throws InterruptedException {
    PendingSend unroutable = expect(1, "a");

    confirms.breakOff();

    assertThat(confirms.stored(1, false)).isEmpty();
    assertThat(confirms.settle().repeatable()).containsExactly(unroutable);
  }

  private PendingSend expect(long number, String key) {
    PendingSend send = new PendingSend(key, new byte[0], 0, new CompletableFuture<>());
    confirms.expect(number, send);
    return send;
  }
}
