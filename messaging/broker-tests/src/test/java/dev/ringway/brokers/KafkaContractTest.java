package dev.ringway.brokers;

import static dev.ringway.brokers.SharedBrokers.kafka;

import dev.ringway.messaging.contract.BrokerContract;
import dev.ringway.messaging.contract.OutageCases;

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

  @Override
  public void stopBroker() {
    kafka().server().kill();
  }

  @Override
  public void startBroker() {
    kafka().server().restart();
  }
}
