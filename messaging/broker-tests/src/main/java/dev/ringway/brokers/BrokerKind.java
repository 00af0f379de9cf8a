package dev.ringway.brokers;

import dev.ringway.testkit.Jvm;
import dev.ringway.testkit.KafkaBroker;
import dev.ringway.testkit.Ports;
import dev.ringway.testkit.RabbitBroker;
import dev.ringway.testkit.RealServer;
import dev.ringway.testkit.ScratchFolder;
import java.util.Locale;

/** The brokers, each named like its URL scheme. */
public enum BrokerKind {
  ARTEMIS,
  ACTIVEMQ,
  KAFKA,
  RABBITMQ;

  /** A broker with empty storage, which outlasts a restart of the server. */
  public record Running(String url, RealServer server, Runnable cleanUp) implements AutoCloseable {
    @Override
    public void close() {
      cleanUp.run();
    }
  }

  public String scheme() {
    return name().toLowerCase(Locale.ROOT);
  }

  public Running start() {
    return switch (this) {
      case ARTEMIS -> startMain(ArtemisMain.class);
      case ACTIVEMQ -> startMain(ClassicMain.class);
      case KAFKA -> {
        KafkaBroker kafka = KafkaBroker.start();
        yield new Running(kafka.url(), kafka.server(), kafka::close);
      }
      case RABBITMQ -> {
        RabbitBroker rabbit = RabbitBroker.start();
        yield new Running(rabbit.url(), rabbit.server(), rabbit::close);
      }
    };
  }

  private Running startMain(Class<?> main) {
    ScratchFolder folder = ScratchFolder.create();
    int port = Ports.free();
    ProcessBuilder command = Jvm.command(main.getName(), "" + folder.path(), "127.0.0.1:" + port);
    RealServer server = RealServer.start(command, port);
    Runnable cleanUp =
        () -> {
          server.close();
          folder.close();
        };
    return new Running(scheme() + "://" + server.address(), server, cleanUp);
  }
}
