package dev.ringway.brokers;

import static dev.ringway.brokers.SharedBrokers.kafka;
import static org.assertj.core.api.Assertions.assertThat;

import dev.ringway.client.codec.Codecs;
import dev.ringway.messaging.MessageHandler;
import dev.ringway.messaging.MessageQueue;
import dev.ringway.messaging.PermanentFailureException;
import dev.ringway.messaging.contract.BrokerContract;
import dev.ringway.messaging.contract.OutageCases;
import org.junit.jupiter.api.Test;

/** Without the cases that need a proxy, which a client leaves once it has the broker's address. */
@SharesBroker(BrokerKind.KAFKA)
class KafkaContractTest extends BrokerContract implements OutageCases {
  @Override
  protected String url() {
    return kafka().url() + "?partitions=2";
  }

  @Override
  public int mostThatASlowConsumerKeeps(int backlog) {
    return backlog / 2 + 1;
  }

  @Test
  void aQueueAndASubscriptionWhoseNamesKafkaWouldConfuseBothGetDeadLetters() {
    String name = rig().name();
    MessageQueue<String> queue = rig().messaging().queue(name + "_mail", Codecs.text());
    MessageHandler<String> refuse =
        message -> {
          throw new PermanentFailureException("no");
        };
    queue.consume(refuse);
    rig().topic().subscription("mail").consume(refuse);

    queue.send("a").join();
    rig().topic().send("b").join();

    assertThat(rig().awaitDeadLetters(name + "_mail", 1)).hasSize(1);
    assertThat(rig().awaitDeadLetters(name + "/mail", 1)).hasSize(1);
  }

  @Override
  public void stopBroker() {
    kafka().server().kill();
  }

  @Override
  public void startBroker() {
    kafka().server().restart();
  }
}
