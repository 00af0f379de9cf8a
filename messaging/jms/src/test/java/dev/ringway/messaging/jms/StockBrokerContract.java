package dev.ringway.messaging.jms;

import dev.ringway.messaging.contract.BrokerContract;
import dev.ringway.messaging.contract.ConnectionCases;
import dev.ringway.messaging.contract.OutageCases;

/** The whole contract, on a {@link StockBroker} that the subclass starts and stops. */
abstract class StockBrokerContract extends BrokerContract implements OutageCases, ConnectionCases {
  abstract StockBroker broker();

  @Override
  protected String url() {
    return urlAt(broker().address());
  }

  @Override
  public int port() {
    return broker().port();
  }

  @Override
  public void stopBroker() {
    broker().close();
  }

  @Override
  public void startBroker() {
    broker().start();
  }
}
