package dev.ringway.brokers;

import static dev.ringway.brokers.SharedBrokers.rabbit;

import dev.ringway.messaging.contract.BrokerContract;
import dev.ringway.messaging.contract.ConnectionCases;
import dev.ringway.messaging.contract.OutageCases;

@SharesBroker(BrokerKind.RABBITMQ)
class RabbitContractTest extends BrokerContract implements OutageCases, ConnectionCases {
  @Override
  protected String url() {
    return rabbit().url() + "?partitions=2";
  }

  @Override
  public String urlAt(String address) {
    return url().replace(rabbit().server().address(), address);
  }

  @Override
  public int port() {
    return rabbit().server().port();
  }

  @Override
  public boolean showsAgeWithoutAConsumer() {
    return false;
  }

  /** Just short of a partition's prefetch. */
  @Override
  public int messagesBehindAStuckKey() {
    return 490;
  }

  @Override
  public int mostThatASlowConsumerKeeps(int backlog) {
    return backlog / 2 + 1;
  }

  @Override
  public void stopBroker() {
    rabbit().server().kill();
  }

  @Override
  public void startBroker() {
    rabbit().server().restart();
  }
}
