package dev.ringway.messaging.http;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;

import java.util.Arrays;
import java.util.Map;
import org.junit.jupiter.api.Test;

class FormatsTest {
  private static final QueuedRequest REQUEST =
      new QueuedRequest(
          "shop.test", "/orders?token=t", "::1", Map.of("x-shop", "é"), new byte[] {0, -1});

  @Test
  void aRequestComesBackWholeAndShowsNoSecret() {
    QueuedRequest read = QueuedRequest.CODEC.decode(QueuedRequest.CODEC.encode(REQUEST));

    assertThat(read).usingRecursiveComparison().isEqualTo(REQUEST);
    assertThat(read.header("X-Shop")).isEqualTo("é");
    assertThat(read).hasToString("POST shop.test/orders (2 bytes)");
  }

  @Test
  void aHeadThatIsCutOffOrOfAnotherFormatIsRefused() {
    byte[] whole = QueuedRequest.CODEC.encode(REQUEST);
    for (int length = 0; length < whole.length - REQUEST.body().length; length++) {
      byte[] part = Arrays.copyOf(whole, length);
      assertThatIllegalArgumentException().isThrownBy(() -> QueuedRequest.CODEC.decode(part));
    }
    whole[0] = 2;
    assertThatIllegalArgumentException().isThrownBy(() -> QueuedRequest.CODEC.decode(whole));
  }

  @Test
  void aResponseThatTheEdgeCouldNotShowIsRefusedWhereItIsMade() {
    assertThatIllegalArgumentException().isThrownBy(() -> QueuedResponse.text(202, ""));
    assertThatIllegalArgumentException()
        .isThrownBy(() -> new QueuedResponse(200, "text/html;\r\nSet-Cookie: a=b", new byte[0]));
    assertThatIllegalArgumentException()
        .isThrownBy(() -> QueuedResponse.text(200, "x".repeat(QueuedResponse.MAX_BODY_BYTES + 1)))
        .withMessageContaining("answer with its URL");
  }
}
