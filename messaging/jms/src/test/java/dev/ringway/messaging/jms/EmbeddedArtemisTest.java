package dev.ringway.messaging.jms;

import dev.ringway.messaging.Messaging;
import dev.ringway.messaging.contract.BrokerContract;
import java.nio.file.Path;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.io.TempDir;

class EmbeddedArtemisTest extends BrokerContract {
  @TempDir static Path folder;
  private static Messaging host;

  @BeforeAll
  static void start() {
    host = Messaging.connect("embedded:" + folder);
  }

  @AfterAll
  static void stop() {
    host.close();
  }

  @Override
  protected String url() {
    return "embedded:" + folder;
  }
}
