package dev.ringway.benchmarks.servers;

import static java.util.stream.Collectors.joining;

import dev.ringway.benchmarks.load.Protocol;
import dev.ringway.testkit.Launcher;
import dev.ringway.testkit.Ports;
import dev.ringway.testkit.Programs;
import dev.ringway.testkit.RealServer;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;

/** Starts either proxy on the same nutcracker.yml, but for its port. */
public final class Proxies {
  private Proxies() {}

  public static RealServer twemproxy(Protocol protocol, List<RealServer> backends, int mbufSize) {
    return RealServer.twemproxy(port -> config(port, protocol, backends), "-m", "" + mbufSize);
  }

  public static RealServer router(
      Protocol protocol,
      List<RealServer> backends,
      int threads,
      boolean tls,
      Map<String, String> environment) {
    int port = Ports.free();
    Path file =
        TempFiles.write(
            tls ? tlsConfig(port, protocol, backends) : config(port, protocol, backends));
    ProcessBuilder command =
        Launcher.command("router", "--config", "" + file, "--threads", "" + threads);
    command.environment().putAll(environment);
    return RealServer.start(command, port);
  }

  /** Starts a router for one server, with its admin API on this port. */
  public static RealServer routerWithAdmin(Protocol protocol, RealServer backend, int adminPort) {
    int port = Ports.free();
    Path file = TempFiles.write(config(port, protocol, List.of(backend)));
    return Launcher.start(
        port, "router", "--config", "" + file, "--admin-port", "" + adminPort, "-s", "0");
  }

  /** Starts HAProxy with one thread, to end TLS for the server. */
  public static RealServer tlsInFrontOf(RealServer server) {
    int port = Ports.free();
    Path file =
        TempFiles.write(
            """
            global
              nbthread 1
              maxconn 1000
            listen bench
              mode tcp
              bind 127.0.0.1:%d ssl crt '%s' alpn h2,http/1.1
              timeout connect 10s
              timeout client 1h
              timeout server 1h
              server only %s
            """
                .formatted(port, Tls.identity(), server.address()));
    return haproxy(file, port);
  }

  /** Starts HAProxy on a configuration that listens on the port. */
  public static RealServer haproxy(Path file, int port) {
    return RealServer.start(
        new ProcessBuilder("" + Programs.require("haproxy"), "-db", "-f", "" + file), port);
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
                .formatted(port, protocol.isResp()));
    // Names keep the ring the same from run to run, whatever the ports.
    for (int i = 0; i < backends.size(); i++) {
      config.append("   - %s:1 server-%d\n".formatted(backends.get(i).address(), i));
    }
    return config.toString();
  }

  /** Says the same as {@link #config} in a ringway.yaml, the only format that has TLS. */
  private static String tlsConfig(int port, Protocol protocol, List<RealServer> backends) {
    boolean isResp = protocol.isResp();
    return """
        pools:
          bench:
            backend: %s
            %s_listen: %d
            tls: {certificate: '%s', key: '%s'}
            hash: fnv1a_64
            distribution: ketama
            timeout: none
            preconnect: true
            servers: [%s]
        """
        .formatted(
            isResp ? "redis" : "memcached",
            isResp ? "resp" : "memcache",
            port,
            Tls.SERVER.certificate(),
            Tls.SERVER.key(),
            IntStream.range(0, backends.size())
                .mapToObj(
                    i -> "{address: '%s', name: server-%d}".formatted(backends.get(i).address(), i))
                .collect(joining(", ")));
  }
}
