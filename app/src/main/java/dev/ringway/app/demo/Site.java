package dev.ringway.app.demo;

import dev.ringway.app.cli.ThisJvm;
import dev.ringway.app.input.UserException;
import dev.ringway.ring.Server;
import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** The whole tier on free loopback ports: one {@code ringway up}, and two application instances. */
final class Site {
  static final String HOST = "127.0.0.1";
  static final String POOL = "main";

  /** Below the ports of outgoing connections, which could take one before its server starts. */
  private static final int FIRST_PORT = 10_000;

  private static final int LAST_PORT = 11_200;

  private static final String FILE =
      """
      nodes:
        node-1: {listen: %d, memory: 32m}
        node-2: {listen: %d, memory: 32m}
        node-3: {listen: %d, memory: 32m}
        node-4: {listen: %d, memory: 32m}
      pools:
        main: {memcache_listen: %d, servers: [node-1, node-2, node-3]}
      broker: {listen: %d}
      backends:
        feed:
          servers: ["http://127.0.0.1:%d", "http://127.0.0.1:%d"]
          check: {interval: 250ms}
      edge: {listen: %d, cache: false}
      """;

  private final Iterator<Integer> freePorts = freePorts();
  private final List<Server> nodes =
      IntStream.rangeClosed(1, 4).mapToObj(i -> new Server(HOST, port(), 1, "node-" + i)).toList();
  private final List<Integer> instancePorts = List.of(port(), port());
  private final int edgePort = port();
  private final int brokerPort = port();
  private final int zooKeeperPort = port();
  private final int adminPort = port();
  private final String password = UUID.randomUUID().toString().substring(24);
  private final List<String> instanceLines = new ArrayList<>();
  private final Processes processes;

  private Site(Processes processes) {
    this.processes = processes;
  }

  static Site start(Processes processes, Path example, int users, Progress progress)
      throws IOException, InterruptedException {
    Site site = new Site(processes);
    progress.say("Starting four cache nodes, ZooKeeper, the broker and the edge");
    site.startRingway();
    progress.say("Starting the application, and its database with %d users".formatted(users));
    site.startInstance(0, example, users);
    progress.say("Starting a second instance");
    site.startInstance(1, example, users);
    return site;
  }

  private void startRingway() throws IOException, InterruptedException {
    List<Integer> ports = new ArrayList<>(nodes.stream().map(Server::port).toList());
    ports.addAll(List.of(port(), brokerPort, instancePorts.get(0), instancePorts.get(1), edgePort));
    Files.writeString(processes.folder().resolve("ringway.yaml"), FILE.formatted(ports.toArray()));
    processes.start(
        "ringway-up",
        ThisJvm.ringway(
            "up",
            "--config=ringway.yaml",
            "--zookeeper-port=" + zooKeeperPort,
            "--admin-port=" + adminPort,
            "--threads=1"),
        Map.of(),
        "Ringway is ready");
  }

  private void startInstance(int index, Path example, int users)
      throws IOException, InterruptedException {
    int port = instancePorts.get(index);
    long pid =
        processes.start(
            "instance-" + (index + 1),
            List.of(
                "-jar",
                example.toString(),
                "--server.port=" + port,
                "--ringway.zookeeper=" + zooKeeper(),
                "--ringway.messaging.url=artemis://" + HOST + ":" + brokerPort,
                // Neither a slow answer nor an expiry may pass for a lost key.
                "--ringway.timeout=10s",
                "--ringway.caches.feeds.expire-after-write=1d",
                "--sample.users=" + users),
            Map.of("SAMPLE_PASSWORD", password),
            "Started SocialFeed");
    instanceLines.add("  The instance on port %d is process %d.".formatted(port, pid));
  }

  URI url() {
    return URI.create("http://" + HOST + ":" + edgePort + "/");
  }

  /** All four. The ring begins with the first three. */
  List<Server> nodes() {
    return nodes;
  }

  String zooKeeper() {
    return HOST + ":" + zooKeeperPort;
  }

  int adminPort() {
    return adminPort;
  }

  /** Of every account. */
  String password() {
    return password;
  }

  String invitation() {
    return """
        The application is at %s
          Sign up, or log in as user1 with the password %s
        %s
          ./ringway ring status --admin %s:%d
          The logs are in %s
          Ctrl-C stops it all, and deletes its data.\
        """
        .formatted(
            url(), password, String.join("\n", instanceLines), HOST, adminPort, processes.folder());
  }

  private int port() {
    if (!freePorts.hasNext()) {
      throw new UserException(
          "Too few ports from %d to %d are free. Stop what uses them."
              .formatted(FIRST_PORT, LAST_PORT));
    }
    return freePorts.next();
  }

  /** In random order, so that two demos hardly ever choose the same. */
  private static Iterator<Integer> freePorts() {
    List<Integer> ports =
        IntStream.rangeClosed(FIRST_PORT, LAST_PORT)
            .boxed()
            .collect(Collectors.toCollection(ArrayList::new));
    Collections.shuffle(ports);
    return ports.stream().filter(Site::isFree).iterator();
  }

  private static boolean isFree(int port) {
    try (ServerSocket probe = new ServerSocket(port, 1, InetAddress.getLoopbackAddress())) {
      return probe.isBound();
    } catch (IOException taken) {
      return false;
    }
  }
}
