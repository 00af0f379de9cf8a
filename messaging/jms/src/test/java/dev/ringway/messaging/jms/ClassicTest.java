package dev.ringway.messaging.jms;

import dev.ringway.messaging.contract.BrokerContract;
import dev.ringway.messaging.contract.ConnectionCases;
import dev.ringway.messaging.contract.OutageCases;
import java.nio.file.Path;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.io.TempDir;

/** Runs on an ActiveMQ Classic with its own defaults. */
class ClassicTest extends BrokerContract implements OutageCases, ConnectionCases {
  @TempDir static Path folder;
  private static StockBroker broker;

  @BeforeAll
  static void start() {
    broker = StockBroker.classic(folder, service -> {});
  }

  @AfterAll
  static void stop() {
    broker.close();
  }

  @Override
  protected String url() {
    return urlAt(broker.address());
  }

  @Override
  public String urlAt(String address) {
    return "activemq://" + address;
  }

  @Override
  public int port() {
    return broker.port();
  }

  @Override
  public void stopBroker() {
    broker.close();
  }

  @Override
  public void startBroker() {
    broker.start();
  }
}
