package dev.ringway.app.serve;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.ringway.app.cli.Flags;
import dev.ringway.app.config.Configuration;
import dev.ringway.app.config.ConfigurationFile;
import dev.ringway.app.config.Gate;
import dev.ringway.app.config.Scope;
import dev.ringway.app.input.Origin;
import dev.ringway.app.process.Exposure;
import dev.ringway.app.process.Launch;
import dev.ringway.node.NodeSettings;
import dev.ringway.pool.Backend;
import dev.ringway.pool.PoolAccess;
import dev.ringway.pool.PoolSettings;
import dev.ringway.protocol.Protocol;
import dev.ringway.ring.Placement;
import dev.ringway.ring.Server;
import dev.ringway.router.Route;
import dev.ringway.transport.Address;
import dev.ringway.transport.ListenSettings;
import java.net.URLEncoder;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.Spec;

@Command(
    name = "up",
    description = "Runs everything in a file or, with no file, three nodes and a router.")
@SuppressWarnings("NullAway.Init") // picocli sets the fields.
public final class UpCommand implements Runnable, ServerCommand {
  private static final int NODES = 3;
  private static final Set<String> FLAGS_FOR_A_FILE =
      Set.of(
          "--config",
          "--threads",
          "--warm-restart",
          "--restart-grace",
          "--snapshot-max-age",
          Exposure.FLAG);

  @Spec CommandSpec spec;

  @Option(
      names = "--config",
      paramLabel = "FILE",
      description = "A ringway.yaml or nutcracker.yml.")
  @Nullable Path config;

  @Option(
      names = "--memcache-port",
      paramLabel = "PORT",
      converter = Flags.Port.class,
      description = "The router's port for memcached clients (default: ${DEFAULT-VALUE}).")
  int memcachePort = 11211;

  @Option(
      names = "--resp-port",
      paramLabel = "PORT",
      converter = Flags.Port.class,
      description = "The router's port for Redis clients (default: ${DEFAULT-VALUE}).")
  int respPort = 6379;

  @Option(
      names = "--node-port",
      paramLabel = "PORT",
      converter = Flags.Port.class,
      description = "The first of the nodes' three ports in a row (default: ${DEFAULT-VALUE}).")
  int nodePort = 7101;

  @Option(
      names = "--warm-restart",
      description =
          "Saves the nodes' contents in the data directory on SIGTERM, and loads them at the next start.")
  boolean warmRestart;

  @Mixin StoreFlags store = new StoreFlags();
  @Mixin RestartFlags restart = new RestartFlags();
  @Mixin ControlFlags control = new ControlFlags();
  @Mixin AccessFlags access = new AccessFlags();
  @Mixin Exposure exposure = new Exposure();
  @Mixin Flags.Threads threads = new Flags.Threads();

  @Override
  public void run() {
    launch().serve();
  }

  @Override
  public Launch launch() {
    Configuration configuration = configuration();
    configuration.runBrokerIn(control.dataDirectory);
    keepSnapshots(configuration);
    return new Launch(
        configuration, control.read(configuration, /* embeddedByDefault= */ true), exposure);
  }

  Configuration configuration() {
    if (config == null) {
      return localCluster();
    }
    Flags.refuseBesideFile(
        spec, flag -> FLAGS_FOR_A_FILE.contains(flag.longestName()) || control.includes(flag));
    return ConfigurationFile.read(config, threads.count, Scope.EVERYTHING);
  }

  private void keepSnapshots(Configuration configuration) {
    if (!warmRestart) {
      restart.refuseWithout("--warm-restart");
      return;
    }
    Map.copyOf(configuration.nodes())
        .forEach(
            (name, node) -> {
              Path folder =
                  control.dataDirectory.resolve("snapshots-" + URLEncoder.encode(name, UTF_8));
              if (node.restart() == null) {
                configuration.addNode(name, node.withRestart(restart.in(folder)));
              }
            });
  }

  private Configuration localCluster() {
    Gate gate = access.read();
    if (access.clientCa != null && gate.credentials() == null) {
      throw new ParameterException(
          spec.commandLine(),
          "the nodes would be a way around --tls-client-ca; add --password-file or --password-env");
    }
    Configuration cluster = new Configuration(threads.count, StoreFlags.MEMORY);
    List<Server> servers = new ArrayList<>();
    for (int i = 0; i < NODES; i++) {
      String name = "node-" + (i + 1);
      int port = nodePort + i;
      cluster.addNode(
          name,
          new NodeSettings(
              store.settings(threads.count),
              listener(cluster, port, "--node-port"),
              null,
              gate.credentials()));
      servers.add(new Server(Address.loopback(port).host(), port, 1, name));
    }
    PoolSettings pool =
        new PoolSettings(
            "main",
            Backend.RINGWAY,
            Placement.DEFAULT.withHashTag("{}"),
            servers,
            PoolSettings.Data.CACHE,
            PoolSettings.DEFAULT_TIMEOUT,
            /* database= */ 0,
            /* preconnect= */ true,
            /* keepAlive= */ true,
            /* failsOver= */ true,
            new PoolAccess(gate.credentials(), null, null));
    ListenSettings memcached =
        listener(cluster, memcachePort, "--memcache-port").withTls(gate.tls());
    ListenSettings resp = listener(cluster, respPort, "--resp-port").withTls(gate.tls());
    cluster.addRoute(new Route(pool, Map.of(Protocol.MEMCACHED, memcached, Protocol.RESP, resp)));
    return cluster;
  }

  private static ListenSettings listener(Configuration cluster, int port, String flag) {
    Origin origin = new Origin(flag);
    return ListenSettings.on(cluster.claim(origin.check(() -> Address.loopback(port)), origin));
  }
}
