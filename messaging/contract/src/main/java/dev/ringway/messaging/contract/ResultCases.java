package dev.ringway.messaging.contract;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.ringway.client.codec.Codec;
import dev.ringway.client.codec.Codecs;
import dev.ringway.messaging.HandlerFailedException;
import dev.ringway.messaging.Message;
import dev.ringway.messaging.MessageConsumer;
import dev.ringway.messaging.MessageQueue;
import dev.ringway.messaging.Messaging;
import dev.ringway.messaging.Result;
import dev.ringway.messaging.ResultTimeoutException;
import java.io.IOException;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

/** Result callbacks. */
public interface ResultCases extends Cases {
  private static String shout(Message<String> message) throws IOException {
    if (message.value().equals("bad")) {
      throw new IOException("no such account");
    }
    return message.value() + "!";
  }

  @Test
  default void eachCallerGetsItsOwnResultOrFailure() {
    rig()
        .queue()
        .consumer()
        .retry(Rig.quickRetries(2))
        .startReplying(Codecs.text(), ResultCases::shout);
    List<MessageQueue<String>> callers =
        List.of(rig().queue(), rig().queueOn(rig().connect(rig().builder())));

    List<CompletableFuture<String>> results =
        IntStream.range(0, 20)
            .mapToObj(
                i ->
                    callers
                        .get(i % 2)
                        .message("" + i)
                        .id("same")
                        .request(Codecs.text(), Rig.PATIENCE))
            .toList();

    for (int i = 0; i < results.size(); i++) {
      assertThat(results.get(i).join()).isEqualTo(i + "!");
    }
    assertThatThrownBy(
            () -> rig().queue().message("bad").request(Codecs.text(), Rig.PATIENCE).join())
        .cause()
        .isInstanceOf(HandlerFailedException.class)
        .hasMessage("java.io.IOException: no such account");
  }

  @Test
  default void aRequestFailsAtItsDeadlineAndIsStillHandled() {
    MessageQueue<String> queue = rig().queue();
    MessageConsumer consumer = queue.consume(message -> {});
    assertThat(queue.message("first").request(Codecs.bytes(), Rig.PATIENCE).join()).isEmpty();
    consumer.close();

    assertThatThrownBy(
            () -> queue.message("late").request(Codecs.text(), Duration.ofMillis(500)).join())
        .hasCauseInstanceOf(ResultTimeoutException.class);

    Seen seen = new Seen();
    queue.consume(seen);
    assertThat(seen.awaitValues(1)).containsExactly("late");
    rig().awaitEmpty(queue.name());
  }

  @Test
  default void aResultSentToAQueueOutlastsItsCaller() {
    String results = rig().name() + "-results";
    Codec<Result<String>> codec = Result.codec(Codecs.text());
    try (Messaging caller = rig().builder().build()) {
      for (String value : List.of("good", "bad")) {
        rig()
            .queueOn(caller)
            .message(value)
            .id(value)
            .resultTo(caller.queue(results, codec))
            .send()
            .join();
      }
    }
    rig()
        .queue()
        .consumer()
        .retry(Rig.quickRetries(1))
        .startReplying(Codecs.text(), ResultCases::shout);

    Map<String, Result<String>> byId = new ConcurrentHashMap<>();
    rig()
        .messaging()
        .queue(results, codec)
        .consume(result -> byId.put(result.id(), result.value()));

    Rig.eventually(() -> assertThat(byId).hasSize(2));
    assertThat(byId)
        .containsEntry("good", new Result.Success<>("good!"))
        .containsEntry("bad", new Result.Failure<>("java.io.IOException: no such account"));
  }
}
