package dev.ringway.brokers;

import dev.ringway.testkit.Authority;
import dev.ringway.testkit.KafkaBroker;
import dev.ringway.testkit.Login;
import dev.ringway.testkit.Programs;
import dev.ringway.testkit.RabbitBroker;
import dev.ringway.testkit.ScratchFolder;
import java.util.concurrent.atomic.AtomicInteger;

/** One Kafka and one RabbitMQ for all tests of this JVM, each started at its first use. */
public final class SharedBrokers {

  static final String USER = "shop";
  static final String PASSWORD = "hunter2 /?@%&+";
  static final String PASSWORD_IN_URL = "hunter2%20%2F%3F%40%25%26+";
  static final ScratchFolder FOLDER = closedAtExit(ScratchFolder.create());
  static final Authority AUTHORITY = Authority.in(FOLDER.path());

  private static final Login LOGIN = new Login(AUTHORITY.issueFor("IP:127.0.0.1"), USER, PASSWORD);
  private static final AtomicInteger names = new AtomicInteger();

  private static final class Kafka {
    static final KafkaBroker BROKER = closedAtExit(KafkaBroker.start(LOGIN));
  }

  private static final class Rabbit {
    static final RabbitBroker BROKER =
        closedAtExit(RabbitBroker.start(LOGIN, "{channel_tick_interval, 1000}"));
  }

  private SharedBrokers() {}

  public static KafkaBroker kafka() {
    return Kafka.BROKER;
  }

  static RabbitBroker rabbit() {
    // Outside the initializer, whose failure could not skip a test.
    Programs.require("rabbitmq-server");
    return Rabbit.BROKER;
  }

  /** Returns the shared one, which closing leaves running, or else a new one. */
  static BrokerKind.Running of(BrokerKind kind) {
    return switch (kind) {
      case KAFKA -> new BrokerKind.Running(kafka().url(), kafka().server(), () -> {});
      case RABBITMQ -> new BrokerKind.Running(rabbit().url(), rabbit().server(), () -> {});
      case ARTEMIS, ACTIVEMQ -> kind.start();
    };
  }

  /** Returns a name that no other test uses. */
  public static String newName() {
    return "own-" + names.incrementAndGet();
  }

  private static <T extends AutoCloseable> T closedAtExit(T resource) {
    Runnable close =
        () -> {
          try {
            resource.close();
          } catch (Exception e) {
            throw new IllegalStateException(e);
          }
        };
    Runtime.getRuntime().addShutdownHook(new Thread(close));
    return resource;
  }
}
