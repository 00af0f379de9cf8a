package dev.ringway.messaging.jms;

import java.nio.file.Path;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.io.TempDir;

/** Runs on an ActiveMQ Classic with its own defaults. */
class ClassicTest extends StockBrokerContract {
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
  StockBroker broker() {
    return broker;
  }

  @Override
  public String urlAt(String address) {
    return "activemq://" + address;
  }
}
