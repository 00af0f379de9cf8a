package dev.ringway.app.serve;

import dev.ringway.app.config.Addresses;
import dev.ringway.app.config.Configuration;
import dev.ringway.app.input.FlagParser;
import dev.ringway.app.input.Origin;
import dev.ringway.app.input.Parse;
import dev.ringway.app.stats.StatsPort;
import dev.ringway.transport.Address;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** twemproxy's flags for its stats port. */
final class StatsFlags {
  private static final String PORT = "--stats-port";

  @Option(
      names = {"-s", PORT},
      paramLabel = "PORT",
      converter = PortOrZero.class,
      description =
          "The port for twemproxy's statistics; 0 for none (default: 22222 with a nutcracker.yml,"
              + " else none).")
  @Nullable Integer port;

  @Option(
      names = {"-a", "--stats-addr"},
      paramLabel = "HOST",
      description = "Its address (default: 127.0.0.1, where twemproxy has 0.0.0.0).")
  @Nullable String host;

  @Option(
      names = {"-i", "--stats-interval"},
      paramLabel = "MILLIS",
      description = "Has no effect: the statistics are always current.")
  @Nullable Integer intervalMillis;

  /** Reserves the port in the configuration. Returns null if there is to be none. */
  StatsPort.@Nullable Settings read(Configuration configuration) {
    boolean isAskedFor = port != null || host != null;
    int chosen = Objects.requireNonNullElse(port, StatsPort.DEFAULT_PORT);
    if (chosen == 0 || (!isAskedFor && !configuration.isTwemproxy())) {
      return null;
    }
    Origin origin = new Origin(host == null ? PORT : "--stats-addr and " + PORT);
    Address.Tcp address = origin.check(() -> Addresses.listener(host, chosen));
    if (isAskedFor) {
      configuration.claim(address, origin);
    }
    return new StatsPort.Settings(address, isAskedFor);
  }

  static final class PortOrZero extends FlagParser<Integer> {
    PortOrZero() {
      super(text -> text.equals("0") ? 0 : Parse.port(text));
    }
  }
}
