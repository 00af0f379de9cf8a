package dev.ringway.benchmarks.resize;

import dev.ringway.benchmarks.load.LoadGenerator;
import dev.ringway.benchmarks.load.Protocol;
import dev.ringway.benchmarks.load.Shape;
import dev.ringway.benchmarks.load.Traffic;
import dev.ringway.benchmarks.resize.Move.Period;
import dev.ringway.benchmarks.servers.Cache;
import dev.ringway.benchmarks.servers.Warmup;
import dev.ringway.testkit.Launcher;
import dev.ringway.testkit.Ports;
import dev.ringway.testkit.RealServer;
import dev.ringway.testkit.ScratchFolder;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.stream.IntStream;

/** A new router with an embedded ZooKeeper, over a fleet. It is filled, and then grows once. */
final class Ring implements AutoCloseable {
  private static final Shape WARMUP_SHAPE = new Shape(16, 1, 1);
  private static final int WARMUP_READ_PERCENT = 90;

  private final int keys;
  private final Fleet fleet;
  private final ScratchFolder folder = ScratchFolder.create();
  private final int adminPort = Ports.free();
  private final RealServer router;
  private int loggedBeforeChange;

  Ring(Cache backend, int keys) throws IOException {
    this.keys = keys;
    fleet = Fleet.start(backend, keys);
    int port = Ports.free();
    Path file = Files.writeString(folder.path().resolve("ringway.yaml"), config(backend, port));
    ProcessBuilder command = Launcher.command("router", "--config", "" + file);
    command.command().addAll(List.of("--zookeeper", "embedded", "--admin-port", "" + adminPort));
    command.command().addAll(List.of("--data-dir", "" + folder.path().resolve("data")));
    command.environment().merge("RINGWAY_JAVA_OPTS", RouterLog.JVM_FLAG, (a, b) -> a + " " + b);
    router = RealServer.start(command, port);
  }

  RealServer router() {
    return router;
  }

  /** Warms up the code that serves clients. The code of a change stays cold. */
  void fillAndWarmUp(Duration limit) throws IOException {
    fleet.fill(router, IntStream.range(0, keys));
    Traffic traffic = Traffic.uniform(keys, WARMUP_READ_PERCENT);
    try (LoadGenerator generator =
        new LoadGenerator(router.port(), fleet.protocol(), Fleet.DATA, WARMUP_SHAPE)) {
      Warmup.run(router, limit, step -> generator.run(traffic, step));
    }
  }

  Move growAtFullSpeed() throws IOException {
    return grow("--rate", "unlimited");
  }

  /** Runs {@code ringway ring add} to its end. */
  Move grow(String... flags) throws IOException {
    ProcessBuilder add = Launcher.command("ring", "add", fleet.newcomer().address());
    add.command().addAll(List.of("--name", "newcomer", "--admin", "127.0.0.1:" + adminPort));
    add.command().addAll(List.of(flags));
    // They are meant for the servers, and might attach a profiler.
    add.environment().remove("RINGWAY_JAVA_OPTS");
    loggedBeforeChange = router.output().length();
    CpuTime cpuBefore = cpu();
    Period command = Period.of(add);
    CpuTime cpu = cpu().minus(cpuBefore);
    return new Move(fleet.keysOnNewcomer(), command, logOfChange().moveStep(), cpu);
  }

  RouterLog logOfChange() {
    return new RouterLog(router.output().substring(loggedBeforeChange));
  }

  void verify() throws IOException {
    try {
      fleet.verify(router, IntStream.range(0, keys));
    } catch (RuntimeException e) {
      throw new IllegalStateException(e.getMessage() + "\n" + logOfChange().text(), e);
    }
  }

  @Override
  public void close() throws IOException {
    router.close();
    fleet.close();
    folder.close();
  }

  private CpuTime cpu() throws IOException {
    return CpuTime.soFar(List.of(router), fleet.servers());
  }

  private String config(Cache backend, int port) {
    String listener = fleet.protocol() == Protocol.RESP ? "resp_listen" : "memcache_listen";
    StringBuilder config =
        new StringBuilder(
            """
            pools:
              bench:
                backend: %s
                data: cache
                %s: %d
                servers:
            """
                .formatted(backend.label(), listener, port));
    // Names keep the ring the same from run to run, whatever the ports.
    for (int i = 0; i < fleet.founders().size(); i++) {
      String address = fleet.founders().get(i).address();
      config.append("      - {address: '%s', name: server-%d}\n".formatted(address, i));
    }
    return config.toString();
  }
}
