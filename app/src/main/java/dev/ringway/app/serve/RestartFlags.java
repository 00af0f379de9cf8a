package dev.ringway.app.serve;

import dev.ringway.app.config.NodeDefaults;
import dev.ringway.app.input.FlagParser;
import dev.ringway.app.input.Origin;
import dev.ringway.app.input.Parse;
import dev.ringway.node.restart.RestartSettings;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.ParseResult;
import picocli.CommandLine.Spec;

/** The limits of a node's warm restart. */
@SuppressWarnings("NullAway.Init") // picocli sets the fields.
final class RestartFlags {
  @Spec(Spec.Target.MIXEE)
  CommandSpec command;

  @Option(
      names = "--restart-grace",
      paramLabel = "TIME",
      converter = Time.class,
      defaultValue = NodeDefaults.RESTART_GRACE,
      description =
          "How long a ring waits for a node that saves a snapshot (default: ${DEFAULT-VALUE}).")
  Duration grace;

  @Option(
      names = "--snapshot-max-age",
      paramLabel = "TIME",
      converter = Time.class,
      defaultValue = NodeDefaults.SNAPSHOT_MAX_AGE,
      description = "An older snapshot is discarded (default: ${DEFAULT-VALUE}).")
  Duration maxAge;

  RestartSettings in(Path folder) {
    return new Origin("--restart-grace or --snapshot-max-age")
        .check(() -> new RestartSettings(folder.toAbsolutePath(), grace, maxAge));
  }

  /** Refuses these flags, for a command that was not given the one that turns snapshots on. */
  void refuseWithout(String needed) {
    for (String flag : List.of("--restart-grace", "--snapshot-max-age")) {
      ParseResult given = command.commandLine().getParseResult();
      if (given != null && given.hasMatchedOption(flag)) {
        throw new ParameterException(command.commandLine(), flag + " needs " + needed);
      }
    }
  }

  static final class Time extends FlagParser<Duration> {
    Time() {
      super(Parse::durationOrZero);
    }
  }
}
