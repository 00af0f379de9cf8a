package dev.ringway.system.l4;

import static org.assertj.core.api.Assertions.assertThat;

import dev.ringway.testkit.Caller;
import dev.ringway.testkit.Finished;
import dev.ringway.testkit.Host;
import dev.ringway.testkit.HostProcess;
import dev.ringway.testkit.Launcher;
import dev.ringway.testkit.Network;
import dev.ringway.testkit.Programs;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/**
 * A client, two balancers and three backends, each in a network namespace.
 *
 * <p>The name server runs beside the client, from the same file as the first balancer. That one
 * also offers the backends by NAT, and stands by for the second's address. The second is given the
 * backends as flags, in another order.
 */
final class DataCentre implements AutoCloseable {
  static final String CLIENT = "192.0.2.10";
  static final String FIRST = "192.0.2.21";
  static final String FIRST_VIP = "192.0.2.101";
  static final String SECOND_VIP = "192.0.2.102";
  static final Map<String, String> ADDRESSES =
      Map.of("a", "192.0.2.31", "b", "192.0.2.32", "c", "192.0.2.33");
  static final int PORT = 80;
  static final int NAT_PORT = 8080;
  static final Duration INTERVAL = Duration.ofSeconds(2);
  static final String SECOND_FLAGS =
      "l4 --mode direct --vip 192.0.2.102:80 --backend 192.0.2.33=3 192.0.2.31 192.0.2.32=2"
          + " --check-interval 2s";

  private static final String READY = "Ringway is ready";
  private static final String BACKENDS_AND_L4 =
      """
      l4:
        - {mode: direct, vip: "192.0.2.101:80", backends: app}
        - {mode: direct, vip: "192.0.2.102:80", backends: app}
        - {mode: nat, vip: "192.0.2.101:8080", backends: app}
      backends:
        app:
          check: {interval: 2s}
          servers:
            - {address: "192.0.2.31:80", weight: 1}
            - {address: "192.0.2.32:80", weight: 2}
            - {address: "192.0.2.33:80", weight: 3}
        balancers:
          check: {interval: 2s}
          servers: [192.0.2.101, 192.0.2.102]
      """;
  private static final String DNS =
      """
      dns:
        listen: 53
        zones:
          example.com:
            name_servers: ns.example.net
            names:
              www.example.com: balancers
              app.example.com: app
      """;

  final Network network = new Network();
  final Host client = network.host("client", CLIENT + "/24");
  final Host first = network.host("first", FIRST + "/24", FIRST_VIP + "/32");
  final Host second = network.host("second", "192.0.2.22/24", SECOND_VIP + "/32");
  final Caller caller = new Caller(client);
  final Map<String, HostProcess> backends = new LinkedHashMap<>();
  final Path file;
  HostProcess firstProcess;
  HostProcess secondProcess;

  DataCentre(Path folder) throws IOException {
    file = Files.writeString(folder.resolve("ringway.yaml"), BACKENDS_AND_L4 + DNS);
  }

  void start() {
    List.of("nft", "conntrack", "dig", "curl", "setpriv").forEach(Programs::require);
    // Outside the namespaces, because the launcher may have to build first.
    String setup = Launcher.run("l4", "setup", "--vip", FIRST_VIP, "--print").out();
    ADDRESSES.forEach(
        (name, address) -> {
          Host backend = network.host(name, address + "/24");
          backend.shell(setup + setup.replace(FIRST_VIP, SECOND_VIP));
          backends.put(name, backend.respond(name, PORT));
        });
    first.shell("sysctl -w net.ipv4.ip_forward=1");
    firstProcess = start(first, "l4 --config " + file);
    secondProcess = start(second, SECOND_FLAGS);
    start(client, "dns --config " + file);
  }

  /** Runs the first balancer as a part of {@code up}, which would also run a name server. */
  ProcessBuilder upWithoutDns() throws IOException {
    Files.writeString(file, BACKENDS_AND_L4);
    return command("up --config " + file);
  }

  private static HostProcess start(Host host, String arguments) {
    return host.start(command(arguments), READY);
  }

  static ProcessBuilder command(String arguments) {
    return Launcher.command(arguments.split(" ", -1));
  }

  static Finished run(Host host, String arguments) {
    return Finished.run(host.inside(command(arguments)));
  }

  static Finished runUnprivileged(Host host, String arguments) {
    ProcessBuilder command = command(arguments);
    command.command().addAll(0, List.of("setpriv", "--bounding-set=-all", "--inh-caps=-all"));
    return Finished.run(host.inside(command));
  }

  /** An answer has one address, so this asks often enough to see them all. */
  List<String> lookUp(String name) {
    String answers = client.shell("dig +short @127.0.0.1" + (" " + name).repeat(24));
    List<String> addresses = answers.lines().distinct().toList();
    assertThat(addresses).as(name).isNotEmpty();
    return addresses;
  }

  /** Returns the first balancer's status, with no spaces. */
  String status() {
    return first.shell("curl -sSf --noproxy '*' 127.0.0.1:7070/l4").replaceAll("\\s", "");
  }

  String metrics() {
    return first.shell("curl -sSf --noproxy '*' 127.0.0.1:7070/metrics");
  }

  @Override
  public void close() {
    network.close();
  }
}
