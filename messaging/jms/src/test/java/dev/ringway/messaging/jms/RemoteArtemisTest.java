package dev.ringway.messaging.jms;

import java.nio.file.Path;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.io.TempDir;

/** Runs on an Artemis with its own defaults, which Ringway has to override. */
class RemoteArtemisTest extends StockBrokerContract {
  @TempDir static Path folder;
  private static StockBroker broker;

  @BeforeAll
  static void start() {
    broker = StockBroker.artemis(folder, config -> {});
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
    return "artemis://" + address;
  }
}
