package dev.ringway.app.serve;

import dev.ringway.app.admin.AdminSettings;
import dev.ringway.app.cli.Flags;
import dev.ringway.app.config.Addresses;
import dev.ringway.app.config.Configuration;
import dev.ringway.app.coordination.CoordinationSettings;
import dev.ringway.app.input.FlagParser;
import dev.ringway.app.input.Origin;
import dev.ringway.app.input.Secrets;
import dev.ringway.app.process.Control;
import dev.ringway.app.process.Drain;
import dev.ringway.ring.change.Cluster;
import dev.ringway.transport.Address;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Model.OptionSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.Spec;

/** The flags that let a process's rings be changed. */
@SuppressWarnings("NullAway.Init") // picocli sets the fields.
final class ControlFlags {
  private static final String EMBEDDED = "embedded";
  private static final String PREVIOUS_PASSWORD = "--previous-password-file";

  @Spec CommandSpec own;

  @Spec(Spec.Target.MIXEE)
  CommandSpec command;

  @Option(
      names = "--zookeeper",
      paramLabel = "embedded|HOST:PORT,...",
      converter = Ensemble.class,
      description =
          "Where rings are kept. Changes and failover need it; 'up' embeds one by default.")
  @Nullable String zooKeeper;

  @Option(
      names = "--data-dir",
      paramLabel = "DIR",
      description = "The embedded ZooKeeper's and broker's folder (default: ./${DEFAULT-VALUE}).")
  Path dataDirectory = Path.of("ringway-data");

  @Option(
      names = "--zookeeper-port",
      paramLabel = "PORT",
      converter = Flags.Port.class,
      description = "The embedded ZooKeeper's port (default: a free one, kept across restarts).")
  @Nullable Integer zooKeeperPort;

  @Option(
      names = "--handover",
      paramLabel = "HOST[:PORT]",
      converter = Flags.HostAndPerhapsPort.class,
      description = "Where other routers reach this one when it leads (default: 127.0.0.1).")
  Address.Tcp handover = Address.loopback(0);

  @Option(
      names = "--lease",
      paramLabel = "TIME",
      converter = Flags.Lease.class,
      description = "How long a router serves after a renewal, in a new ring (default: 3s).")
  Duration lease = Cluster.LEASE;

  @Option(
      names = "--take-over",
      description = "Adopts the ring that the servers remember, after its ZooKeeper was lost.")
  boolean takeOver;

  @Option(
      names = PREVIOUS_PASSWORD,
      paramLabel = "FILE",
      description = "The password that a ring in ZooKeeper had, while you change or remove it.")
  List<Path> previousPasswordFiles = new ArrayList<>();

  @Option(
      names = "--drain-delay",
      paramLabel = "TIME",
      converter = RestartFlags.Time.class,
      description = "How long a router serves on after SIGTERM while it is not ready (default: 0).")
  Duration drainDelay = Drain.DEFAULT.delay();

  @Option(
      names = "--drain-timeout",
      paramLabel = "TIME",
      converter = RestartFlags.Time.class,
      description =
          "How long it then waits for its clients, and for a change that it leads (default: 20s).")
  Duration drainTimeout = Drain.DEFAULT.timeout();

  @Mixin AdminFlags adminFlags = new AdminFlags();

  boolean includes(OptionSpec flag) {
    return own.findOption(flag.longestName()) != null;
  }

  /** Checks the flags, and reserves their ports in the configuration. */
  Control read(Configuration configuration, boolean embeddedByDefault) {
    return coordinate(configuration, embeddedByDefault)
        .withDrain(new Drain(drainDelay, drainTimeout));
  }

  private Control coordinate(Configuration configuration, boolean embeddedByDefault) {
    AdminSettings admin = adminFlags.read(configuration);
    if (configuration.routes().isEmpty()) {
      return new Control(null, admin);
    }
    if (zooKeeper == null && !embeddedByDefault) {
      refuse(
          "needs --zookeeper",
          "--zookeeper-port",
          "--handover",
          "--lease",
          "--take-over",
          PREVIOUS_PASSWORD);
      return new Control(null, admin);
    }
    String ensemble = EMBEDDED.equals(zooKeeper) ? null : zooKeeper;
    if (ensemble != null) {
      refuse("goes only with --zookeeper embedded", "--zookeeper-port");
    }
    claim(configuration, zooKeeperPort, "--zookeeper-port");
    Path directory = dataDirectory.toAbsolutePath();
    CoordinationSettings settings =
        new CoordinationSettings(
            ensemble, directory, zooKeeperPort, handover, lease, takeOver, previousPasswords());
    Origin flag = new Origin("--handover");
    for (int i = 0; handover.port() != 0 && i < configuration.routes().size(); i++) {
      int pool = i;
      configuration.claim(flag.check(() -> settings.handoverOf(pool)), flag);
    }
    return new Control(settings, admin);
  }

  private List<String> previousPasswords() {
    Origin flag = new Origin(PREVIOUS_PASSWORD);
    return previousPasswordFiles.stream().map(file -> Secrets.inFile(file, flag)).toList();
  }

  private static void claim(Configuration configuration, @Nullable Integer port, String flag) {
    if (port != null) {
      configuration.claim(Address.loopback(port), new Origin(flag));
    }
  }

  private void refuse(String why, String... flags) {
    for (String flag : flags) {
      if (command.commandLine().getParseResult().hasMatchedOption(flag)) {
        throw new ParameterException(command.commandLine(), flag + " " + why);
      }
    }
  }

  static final class Ensemble extends FlagParser<String> {
    Ensemble() {
      super(text -> text.equalsIgnoreCase(EMBEDDED) ? EMBEDDED : connectString(text));
    }

    private static String connectString(String text) {
      String servers = text.split("/", 2)[0];
      return Arrays.stream(servers.split(",", -1))
          .map(server -> Addresses.tcp(server.strip()).toString())
          .collect(Collectors.joining(",", "", text.substring(servers.length())));
    }
  }
}
