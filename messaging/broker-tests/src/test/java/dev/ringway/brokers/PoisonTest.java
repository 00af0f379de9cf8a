package dev.ringway.brokers;

import static org.assertj.core.api.Assertions.assertThat;

import dev.ringway.client.codec.Codecs;
import dev.ringway.messaging.MessageQueue;
import dev.ringway.messaging.Messaging;
import dev.ringway.testkit.Finished;
import dev.ringway.testkit.Jvm;
import org.junit.jupiter.api.condition.EnabledIfSystemProperty;

/** A message that halts each process that handles it. */
@EnabledIfSystemProperty(named = "ringway.fullMatrix", matches = "true")
@SharesBroker
class PoisonTest {
  private static final int POISONED = 3;

  @OnKafkaAndRabbit
  void becomesADeadLetterAndLetsItsKeyGoOn(BrokerKind kind) {
    String url = SharedBrokers.of(kind).url();
    String name = SharedBrokers.newName();
    try (Messaging messaging = Messaging.builder(url).timeout(Waits.PATIENCE).build()) {
      MessageQueue<String> queue = messaging.queue(name, Codecs.text());
      queue.send("key", "poison").join();
      queue.send("key", "next").join();

      int exit = POISONED;
      for (int life = 0; life < 10 && exit == POISONED; life++) {
        exit = Finished.run(Jvm.command(Victim.class.getName(), url, name)).exitCode();
      }

      assertThat(exit).isZero();
      assertThat(messaging.admin().deadLetters(name, 10))
          .singleElement()
          .satisfies(letter -> assertThat(letter.cause()).contains("died"));
    }
  }

  static final class Victim {
    private Victim() {}

    public static void main(String[] args) {
      Messaging.connect(args[0])
          .queue(args[1], Codecs.text())
          .consume(
              message ->
                  Runtime.getRuntime().halt(message.value().equals("poison") ? POISONED : 0));
    }
  }
}
