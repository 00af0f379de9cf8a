package dev.ringway.app.cli;

import dev.ringway.app.config.Addresses;
import dev.ringway.app.input.Origin;
import dev.ringway.transport.Address;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** Where a balancer listens. */
public final class PortFlags {
  @Option(
      names = "--port",
      paramLabel = "PORT",
      converter = Flags.Port.class,
      description = "The port for clients (default: 8080 for edge, 53 for dns).")
  @Nullable Integer port;

  @Option(
      names = "--bind",
      paramLabel = "HOST",
      description = "The address of that port (default: ${DEFAULT-VALUE}).")
  String bind = Address.loopback(0).host();

  public boolean hasPort() {
    return port != null;
  }

  public Address.Tcp address(int defaultPort) {
    return new Origin("--bind")
        .check(() -> Addresses.listener(bind, Objects.requireNonNullElse(port, defaultPort)));
  }
}
