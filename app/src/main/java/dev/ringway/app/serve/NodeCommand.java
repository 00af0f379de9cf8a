package dev.ringway.app.serve;

import dev.ringway.app.cli.Flags;
import dev.ringway.app.config.Configuration;
import dev.ringway.app.config.Gate;
import dev.ringway.app.input.Origin;
import dev.ringway.app.process.Control;
import dev.ringway.app.process.Exposure;
import dev.ringway.app.process.Launch;
import dev.ringway.node.NodeSettings;
import dev.ringway.transport.Address;
import dev.ringway.transport.ListenSettings;
import java.nio.file.Path;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.Spec;

@Command(name = "node", description = "Runs one cache node.")
@SuppressWarnings("NullAway.Init") // picocli sets the fields.
public final class NodeCommand implements Runnable {
  @Spec CommandSpec spec;

  @Option(
      names = "--memcache-port",
      paramLabel = "PORT",
      converter = Flags.Port.class,
      description = "The node's port in a ring. It answers memcached and Redis clients.")
  @Nullable Integer memcachePort;

  @Option(
      names = "--resp-port",
      paramLabel = "PORT",
      converter = Flags.Port.class,
      description = "A second port, for Redis clients alone.")
  @Nullable Integer respPort;

  @Option(
      names = "--bind",
      paramLabel = "HOST",
      description = "The address to listen on (default: ${DEFAULT-VALUE}).")
  String bind = "127.0.0.1";

  @Option(
      names = "--socket",
      paramLabel = "PATH",
      description = "A unix socket, in place of --memcache-port.")
  @Nullable Path socket;

  @Option(
      names = "--resp-socket",
      paramLabel = "PATH",
      description = "A unix socket, in place of --resp-port.")
  @Nullable Path respSocket;

  @Option(
      names = "--socket-permissions",
      paramLabel = "MODE",
      converter = Flags.FileMode.class,
      description = "The octal mode of the sockets' files (default: by the umask).")
  int socketPermissions;

  @Option(
      names = "--snapshot-dir",
      paramLabel = "DIR",
      description = "Saves the node's contents here on SIGTERM, and loads them at the next start.")
  @Nullable Path snapshotDirectory;

  @Mixin StoreFlags store = new StoreFlags();
  @Mixin RestartFlags restart = new RestartFlags();
  @Mixin AccessFlags access = new AccessFlags();
  @Mixin AdminFlags admin = new AdminFlags();
  @Mixin Exposure exposure = new Exposure();
  @Mixin Flags.Threads threads = new Flags.Threads();

  @Override
  public void run() {
    Configuration configuration = configuration();
    new Launch(configuration, new Control(null, admin.read(configuration)), exposure).serve();
  }

  Configuration configuration() {
    Configuration configuration = new Configuration(threads.count, StoreFlags.MEMORY);
    Address main = claim(configuration, memcachePort, "--memcache-port", socket, "--socket");
    Address resp = claim(configuration, respPort, "--resp-port", respSocket, "--resp-socket");
    if (main == null) {
      throw new ParameterException(
          spec.commandLine(), "the node has no address; give --memcache-port or --socket");
    }
    if (snapshotDirectory == null) {
      restart.refuseWithout("--snapshot-dir");
    }
    Gate gate = access.read();
    configuration.addNode(
        "node",
        new NodeSettings(
            store.settings(threads.count),
            listener(main, gate),
            resp == null ? null : listener(resp, gate),
            gate.credentials(),
            snapshotDirectory == null ? null : restart.in(snapshotDirectory)));
    return configuration;
  }

  private @Nullable Address claim(
      Configuration configuration,
      @Nullable Integer port,
      String portFlag,
      @Nullable Path path,
      String pathFlag) {
    if (port != null && path != null) {
      throw new ParameterException(
          spec.commandLine(), pathFlag + " takes the place of " + portFlag + "; keep one");
    }
    if (path != null) {
      return configuration.claim(new Address.Unix(path.toAbsolutePath()), new Origin(pathFlag));
    }
    if (port == null) {
      return null;
    }
    Address address = new Origin("--bind").check(() -> new Address.Tcp(bind, port));
    String flags = address.equals(Address.loopback(port)) ? portFlag : "--bind and " + portFlag;
    return configuration.claim(address, new Origin(flags));
  }

  private ListenSettings listener(Address address, Gate gate) {
    return ListenSettings.on(address).withSocketPermissions(socketPermissions).withTls(gate.tls());
  }
}
