package dev.ringway.app.queue;

import dev.ringway.app.cli.Output;
import dev.ringway.app.config.BrokerPlan;
import dev.ringway.app.config.ConfigurationFile;
import dev.ringway.app.config.Scope;
import dev.ringway.app.input.Failure;
import dev.ringway.app.input.Origin;
import dev.ringway.app.input.Spelling;
import dev.ringway.app.input.UserException;
import dev.ringway.messaging.Messaging;
import dev.ringway.messaging.MessagingException;
import dev.ringway.messaging.spi.BrokerUrl;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.Spec;

/** A command that talks to a broker. What it prints from messages cannot steer a terminal. */
@SuppressWarnings("NullAway.Init") // picocli sets the fields.
abstract class BrokerCommand implements Runnable {
  static final String SOURCE_HELP = "A queue, or TOPIC/SUBSCRIPTION.";

  private static final String VARIABLE = "RINGWAY_BROKER_URL";
  private static final String DEFAULT_URL = "artemis://127.0.0.1:" + BrokerPlan.DEFAULT_PORT;
  private static final Duration TIMEOUT = Duration.ofSeconds(10);

  @Spec CommandSpec spec;

  @Option(
      names = "--broker",
      paramLabel = "URL",
      description = "The broker (default: $" + VARIABLE + ", or " + DEFAULT_URL + ").")
  @Nullable String url;

  @Option(names = "--config", paramLabel = "FILE", description = "A ringway.yaml that names it.")
  @Nullable Path config;

  @Mixin Output output = new Output();

  abstract void run(Queues queues);

  @Override
  public final void run() {
    String broker = new Origin("the broker").check(() -> existing(chosenUrl()));
    try (Messaging messaging = Messaging.builder(broker).timeout(TIMEOUT).build()) {
      run(new Queues(messaging.admin()));
    } catch (IllegalArgumentException | IllegalStateException refusal) {
      throw new UserException(
          Failure.REFUSED, Spelling.printable(String.valueOf(refusal.getMessage())));
    } catch (MessagingException failure) {
      throw new UserException(
          Failure.UNREACHABLE,
          Spelling.printable(String.valueOf(failure.getMessage()))
              + (url == null && config == null && System.getenv(VARIABLE) == null
                  ? ". Start one with a section 'broker' for 'ringway up', or give --broker or --config"
                  : ""));
    }
  }

  private String chosenUrl() {
    if (config == null) {
      return url != null ? url : Objects.requireNonNullElse(System.getenv(VARIABLE), DEFAULT_URL);
    } else if (url != null) {
      throw new ParameterException(spec.commandLine(), "give --broker or --config, not both");
    }
    BrokerPlan broker = ConfigurationFile.read(config, 1, Scope.BROKER).broker();
    if (broker == null) {
      throw new Origin(config.toString()).problem("the file has no section 'broker'; add one");
    }
    return broker.url();
  }

  /** A misspelled folder would otherwise get a new broker, with nothing in it. */
  private static String existing(String brokerUrl) {
    BrokerUrl parsed = BrokerUrl.parse(brokerUrl);
    if (parsed.scheme().equals("embedded")
        && !Files.isDirectory(Path.of(parsed.path(), "journal"))) {
      throw new IllegalArgumentException(
          "there is no broker's data in '%s'; name the folder that holds its 'journal'"
              .formatted(parsed.path()));
    }
    return brokerUrl;
  }
}
