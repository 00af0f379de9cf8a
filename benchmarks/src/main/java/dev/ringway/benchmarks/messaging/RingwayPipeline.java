package dev.ringway.benchmarks.messaging;

import dev.ringway.client.codec.Codecs;
import dev.ringway.messaging.MessageQueue;
import dev.ringway.messaging.Messaging;
import java.util.concurrent.CompletableFuture;
import java.util.function.BooleanSupplier;

/** Ringway on its defaults. */
final class RingwayPipeline implements Pipeline {
  private final Messaging messaging;
  private final MessageQueue<byte[]> queue;
  private final Tally tally;

  RingwayPipeline(String url, Tally tally) {
    this.tally = tally;
    messaging = Messaging.connect(url);
    queue = messaging.queue("throughput", Codecs.bytes());
    queue.consume(message -> tally.handle(message.value()));
  }

  @Override
  public void sendWhile(BooleanSupplier goOn) {
    CompletableFuture<String> last = CompletableFuture.completedFuture("");
    while (goOn.getAsBoolean()) {
      last =
          queue
              .send(tally.next())
              .exceptionally(
                  failure -> {
                    tally.fail(failure);
                    return "";
                  });
    }
    last.join();
  }

  @Override
  public void close() {
    messaging.close();
  }
}
