package dev.ringway.benchmarks.dns;

import static java.util.stream.Collectors.joining;

import dev.ringway.benchmarks.servers.TempFiles;
import dev.ringway.testkit.Launcher;
import dev.ringway.testkit.Ports;
import dev.ringway.testkit.Programs;
import dev.ringway.testkit.RealServer;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.IntStream;

/**
 * Each server has one UDP thread. The peers serve fixed records and limit no rate, which is their
 * least work. Ringway rotates, looks the client's subnet up and counts each reply against a limit.
 */
public final class NameServers {
  static final String ZONE = "shop.example";
  static final int NAMES = 1000;
  static final List<String> ADDRESSES = List.of("192.0.2.1", "192.0.2.2", "192.0.2.3", "192.0.2.4");

  private NameServers() {}

  static String name(int number) {
    return "web-%04d.%s".formatted(number, ZONE);
  }

  public static RealServer ringway() {
    int port = Ports.free();
    String host = "        %s: {backends: far, subnets: {198.51.100.0/24: near}}\n";
    Path file =
        TempFiles.write(
            """
            backends:
              far: {servers: %1$s, check: false}
              near: {servers: %1$s, check: false}
            dns:
              listen: %2$d
              rate_limit: 100000000
              zones:
                %3$s:
                  name_servers: [{name: ns.%3$s, addresses: [192.0.2.53]}]
                  names:
            """
                    .formatted(ADDRESSES, port, ZONE)
                + IntStream.range(0, NAMES)
                    .mapToObj(i -> host.formatted(name(i)))
                    .collect(joining()));
    return Launcher.start(
        port, "dns", "--config", "" + file, "--threads", "1", "--admin-port", "" + Ports.free());
  }

  public static RealServer gdnsd() {
    int port = Ports.free();
    Path folder = TempFiles.folder();
    write(folder.resolve("zones").resolve(ZONE), zoneFile());
    write(
        folder.resolve("config"),
        """
        options => {
          listen => 127.0.0.1:%d
          udp_threads => 1
          tcp_threads => 1
          disable_cookies => true
          run_dir => "%2$s/run"
          state_dir => "%2$s/state"
        }
        """
            .formatted(port, folder));
    return RealServer.start(
        new ProcessBuilder("" + Programs.require("gdnsd"), "-c", "" + folder, "start"), port);
  }

  public static RealServer nsd() {
    int port = Ports.free();
    Path folder = TempFiles.folder();
    Path config = folder.resolve("nsd.conf");
    write(folder.resolve(ZONE), zoneFile());
    write(
        config,
        """
        server:
          ip-address: 127.0.0.1@%d
          server-count: 1
          minimal-responses: yes
          rrl-ratelimit: 0
          rrl-whitelist-ratelimit: 0
          username: ""
          database: ""
          pidfile: ""
          zonesdir: "%2$s"
          xfrdir: "%2$s"
          xfrdfile: "%2$s/xfrd.state"
          zonelistfile: "%2$s/zone.list"
        remote-control:
          control-enable: no
        zone:
          name: %3$s
          zonefile: %3$s
        """
            .formatted(port, folder, ZONE));
    return RealServer.start(
        new ProcessBuilder("" + Programs.require("nsd"), "-d", "-c", "" + config), port);
  }

  private static String zoneFile() {
    StringBuilder zone =
        new StringBuilder(
            """
            $TTL 30
            @ SOA ns hostmaster 1 7200 3600 1209600 30
            @ NS ns
            ns A 192.0.2.53
            """);
    for (int i = 0; i < NAMES; i++) {
      for (String address : ADDRESSES) {
        zone.append(name(i)).append(". A ").append(address).append('\n');
      }
    }
    return zone.toString();
  }

  private static void write(Path file, String text) {
    try {
      Files.createDirectories(file.getParent());
      Files.writeString(file, text);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
