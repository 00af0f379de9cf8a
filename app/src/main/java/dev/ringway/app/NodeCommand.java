package dev.ringway.app;

import dev.ringway.app.config.Configuration;
import dev.ringway.app.input.Origin;
import dev.ringway.node.NodeSettings;
import dev.ringway.transport.Address;
import dev.ringway.transport.ListenSettings;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@Command(name = "node", description = "Runs one cache node.")
final class NodeCommand implements Runnable {
  @Option(
      names = "--memcache-port",
      paramLabel = "PORT",
      required = true,
      converter = Flags.Port.class,
      description = "The node's port in a ring. It answers memcached and Redis clients.")
  int memcachePort;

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

  @Mixin StoreFlags store = new StoreFlags();
  @Mixin Flags.Threads threads = new Flags.Threads();

  @Override
  public void run() {
    Servers.serve(configuration(), Control.NONE);
  }

  Configuration configuration() {
    Configuration configuration = new Configuration(threads.count, StoreFlags.MEMORY);
    configuration.addNode(
        "node",
        new NodeSettings(
            store.settings(threads.count),
            listener(configuration, memcachePort, "--memcache-port"),
            respPort == null ? null : listener(configuration, respPort, "--resp-port")));
    return configuration;
  }

  private ListenSettings listener(Configuration configuration, int port, String flag) {
    Address address = new Origin("--bind").check(() -> new Address.Tcp(bind, port));
    String flags = address.equals(Address.loopback(port)) ? flag : "--bind and " + flag;
    return ListenSettings.on(configuration.claim(address, new Origin(flags)));
  }
}
