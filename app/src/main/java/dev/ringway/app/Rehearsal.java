package dev.ringway.app;

import static java.nio.charset.StandardCharsets.US_ASCII;

import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.concurrent.CompletableFuture;

/**
 * Runs a tiny cluster for a moment, so that the launcher can list the classes that a start loads.
 * Its one argument is a folder to work in.
 */
final class Rehearsal {
  private static final Duration LIMIT = Duration.ofMinutes(1);
  private static final InetAddress LOOPBACK = InetAddress.getLoopbackAddress();
  private static final String FILE =
      """
      nodes: {a: {listen: %d, memory: 8m}}
      pools: {p: {memcache_listen: %d, resp_listen: %d, servers: [a]}}
      """;

  private Rehearsal() {}

  public static void main(String[] args) {
    int status = 1;
    try {
      status = rehearse(Path.of(args[0]));
    } catch (IOException | InterruptedException | RuntimeException failure) {
      System.err.println("ringway: The rehearsal failed: " + failure);
    }
    // The cluster holds nothing that is worth an orderly stop.
    Runtime.getRuntime().halt(status);
  }

  private static int rehearse(Path folder) throws IOException, InterruptedException {
    int memcache = freePort();
    int resp = freePort();
    int admin = freePort();
    Path file = folder.resolve("ringway.yaml");
    Files.writeString(file, FILE.formatted(freePort(), memcache, resp));
    CompletableFuture<Integer> up =
        CompletableFuture.supplyAsync(
            () -> run("up", "--config=" + file, "--data-dir=" + folder, "--admin-port=" + admin));
    long deadline = System.nanoTime() + LIMIT.toNanos();
    while (!answers(resp, "SET k v\r\n")
        || !answers(memcache, "get k\r\n")
        || !answers(admin, "GET /ring HTTP/1.1\r\nHost: localhost\r\n\r\n")) {
      if (up.isDone() || System.nanoTime() - deadline > 0) {
        return 1;
      }
      Thread.sleep(100);
    }
    // Whether the ring is ready to be shown makes little difference to what is loaded.
    run("ring", "status", "--admin=127.0.0.1:" + admin);
    return run("node", "--help");
  }

  private static int run(String... args) {
    return Main.commandLine(args).execute(args);
  }

  private static boolean answers(int port, String request) {
    try (Socket socket = new Socket(LOOPBACK, port)) {
      socket.setSoTimeout((int) LIMIT.toMillis());
      socket.getOutputStream().write(request.getBytes(US_ASCII));
      return socket.getInputStream().read() >= 0;
    } catch (IOException notYet) {
      return false;
    }
  }

  private static int freePort() throws IOException {
    try (ServerSocket socket = new ServerSocket(0, 1, LOOPBACK)) {
      return socket.getLocalPort();
    }
  }
}
