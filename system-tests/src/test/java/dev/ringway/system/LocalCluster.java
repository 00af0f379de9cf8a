package dev.ringway.system;

import static org.awaitility.Awaitility.await;

import dev.ringway.testkit.Launcher;
import dev.ringway.testkit.Ports;
import dev.ringway.testkit.RealServer;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.nio.file.Path;
import java.util.List;
import java.util.UUID;
import net.spy.memcached.MemcachedClient;

/**
 * Free ports and a folder for {@code ./ringway up}, so that a test never meets a developer's own.
 */
record LocalCluster(int memcachePort, int respPort, int nodePort, int adminPort, Path data) {
  static LocalCluster onFreePorts() {
    while (true) {
      int first = Ports.free();
      if (Ports.free() == first + 1 && Ports.free() == first + 2) {
        return new LocalCluster(
            Ports.free(),
            Ports.free(),
            first,
            Ports.free(),
            Path.of("target", "data-" + UUID.randomUUID()).toAbsolutePath());
      }
    }
  }

  ProcessBuilder command(String... moreArgs) {
    ProcessBuilder up =
        up(
            "--memcache-port",
            "" + memcachePort,
            "--resp-port",
            "" + respPort,
            "--node-port",
            "" + nodePort);
    up.command().addAll(List.of(moreArgs));
    return up;
  }

  /** Leaves the nodes and the pools to the arguments. */
  ProcessBuilder up(String... args) {
    ProcessBuilder up =
        Launcher.command("up", "--admin-port", "" + adminPort, "--data-dir", "" + data);
    up.command().addAll(List.of(args));
    return up;
  }

  RealServer start() {
    return start(command());
  }

  RealServer start(ProcessBuilder command) {
    RealServer up = RealServer.start(command, respPort);
    await().until(() -> up.output().contains("Ringway is ready"));
    return up;
  }

  List<Integer> nodePorts() {
    return List.of(nodePort, nodePort + 1, nodePort + 2);
  }

  List<Integer> ports() {
    return List.of(memcachePort, respPort, adminPort, nodePort, nodePort + 1, nodePort + 2);
  }

  MemcachedClient spymemcached() throws IOException {
    return new MemcachedClient(
        new InetSocketAddress(InetAddress.getLoopbackAddress(), memcachePort));
  }
}
