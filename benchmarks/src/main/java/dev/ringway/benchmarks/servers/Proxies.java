package dev.ringway.benchmarks.servers;

import dev.ringway.benchmarks.load.Protocol;
import dev.ringway.testkit.Launcher;
import dev.ringway.testkit.Ports;
import dev.ringway.testkit.RealServer;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;

/** Starts either proxy on the same nutcracker.yml, but for its port. */
public final class Proxies {
  private Proxies() {}

  public static RealServer twemproxy(Protocol protocol, List<RealServer> backends, int mbufSize) {
    return RealServer.twemproxy(port -> config(port, protocol, backends), "-m", "" + mbufSize);
  }

  public static RealServer router(Protocol protocol, List<RealServer> backends, int threads) {
    int port = Ports.free();
    try {
      Path file = Files.createTempFile("nutcracker-", ".yml");
      file.toFile().deleteOnExit();
      Files.writeString(file, config(port, protocol, backends));
      return Launcher.start(port, "router", "--config", "" + file, "--threads", "" + threads);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  private static String config(int port, Protocol protocol, List<RealServer> backends) {
    StringBuilder config =
        new StringBuilder(
            """
            bench:
              listen: 127.0.0.1:%d
              hash: fnv1a_64
              distribution: ketama
              redis: %b
              preconnect: true
              servers:
            """
                .formatted(port, protocol == Protocol.RESP));
    // Names keep the ring the same from run to run, whatever the ports.
    for (int i = 0; i < backends.size(); i++) {
      config.append("   - %s:1 server-%d\n".formatted(backends.get(i).address(), i));
    }
    return config.toString();
  }
}
