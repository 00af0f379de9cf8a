package dev.ringway.system.console;

import dev.ringway.testkit.Launcher;
import dev.ringway.testkit.Ports;
import dev.ringway.testkit.RealServer;
import dev.ringway.testkit.ScratchFolder;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;

/** One {@code ./ringway up}, with a ring of two, a spare node, an edge and a broker. */
final class Tier implements AutoCloseable {
  private static final String FILE =
      """
      nodes:
        node-1: {listen: %d, memory: 16m}
        node-2: {listen: %d, memory: 16m}
        spare: {listen: %d, memory: 16m}
      pools:
        main: {resp_listen: %d, timeout: 30s, servers: [node-1, node-2]}
      broker: {listen: %d}
      backends:
        site: {servers: ["%s"]}
      edge: {listen: %d}
      """;

  final int spareNode = Ports.free();
  final int router = Ports.free();
  final int broker = Ports.free();
  final int edge = Ports.free();
  final int admin = Ports.free();
  final String console = "http://127.0.0.1:" + admin + "/";

  private final ScratchFolder folder = ScratchFolder.create();
  private final RealServer up;

  Tier(Site backend) throws IOException {
    String yaml =
        FILE.formatted(Ports.free(), Ports.free(), spareNode, router, broker, backend.url(), edge);
    Path file = Files.writeString(folder.path().resolve("ringway.yaml"), yaml);
    up =
        Launcher.start(
            admin,
            "up",
            "--config=" + file,
            "--data-dir=" + folder.path(),
            "--admin-port=" + admin);
  }

  /** Returns the ready message. */
  String awaitReady() {
    return Browser.patiently().until(up::output, output -> output.contains("Ringway is ready"));
  }

  @Override
  public void close() {
    try (folder) {
      up.close();
    }
  }
}
