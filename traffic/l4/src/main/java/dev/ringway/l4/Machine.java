package dev.ringway.l4;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.File;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.nio.ByteBuffer;
import java.nio.channels.DatagramChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.TimeUnit;
import java.util.stream.Stream;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * The kernel's networking, as programs read and change it. No shell sees their arguments. Tests
 * extend this class to reach another network namespace.
 */
class Machine {
  static final Machine LOCAL = new Machine();

  private static final Logger LOG = LoggerFactory.getLogger(Machine.class);
  private static final int DISCARD_PORT = 9;
  private static final int LIMIT_SECONDS = 30;
  private static final int MOST_QUOTED = 200;
  private static final Map<String, String> PACKAGES =
      Map.of("nft", "nftables", "ip", "iproute2", "sysctl", "procps");

  /** What a program printed, on both streams. */
  record Result(boolean succeeded, String output) {
    /** The rest is nft's copy of the input. */
    String firstLine() {
      String line = output.strip().lines().findFirst().orElse("no message");
      return line.substring(0, Math.min(line.length(), MOST_QUOTED));
    }
  }

  /** Services and plain users often have a PATH without the sbin folders. */
  static Optional<Path> find(String program) {
    String folders = System.getenv().getOrDefault("PATH", "") + ":/usr/sbin:/sbin";
    return Stream.of(folders.split(File.pathSeparator, -1))
        .map(folder -> Path.of(folder, program))
        .filter(file -> file.isAbsolute() && Files.isRegularFile(file) && Files.isExecutable(file))
        .findFirst();
  }

  /** Returns the output of a command that must succeed. */
  String run(String... command) {
    return outputOf(attempt(command), command);
  }

  Result attempt(String... command) {
    return finish(builder(command));
  }

  /** Commits a transaction. From a pipe, nft could read half of one if this process died. */
  void commit(String script) {
    try {
      Path file = Files.createTempFile("ringway-", ".nft");
      try {
        Files.writeString(file, script);
        outputOf(finish(builder("nft", "-f", "-").redirectInput(file.toFile())), "nft");
      } finally {
        Files.delete(file);
      }
    } catch (IOException e) {
      throw new KernelException(
          "cannot write the rules to a temporary file (%s); make room for one".formatted(e));
    }
  }

  /** Sends one byte that asks for no answer. */
  void sendDatagram(InetAddress to) {
    try (DatagramChannel channel = DatagramChannel.open()) {
      channel.configureBlocking(false);
      channel.send(ByteBuffer.allocate(1), new InetSocketAddress(to, DISCARD_PORT));
    } catch (IOException e) {
      LOG.debug("Cannot send to {}", to, e);
    }
  }

  ProcessBuilder builder(String... command) {
    String program = command[0];
    Path file =
        find(program)
            .orElseThrow(
                () ->
                    new KernelException(
                        "%s is not installed; install Linux's package %s"
                            .formatted(program, PACKAGES.getOrDefault(program, program))));
    ProcessBuilder builder = new ProcessBuilder(command).redirectErrorStream(true);
    builder.command().set(0, file.toString());
    builder.environment().put("LC_ALL", "C");
    return builder;
  }

  private static Result finish(ProcessBuilder command) {
    try {
      Process process = command.start();
      var exit =
          process
              .onExit()
              .orTimeout(LIMIT_SECONDS, TimeUnit.SECONDS)
              .handle((ended, late) -> late == null ? ended : process.destroyForcibly());
      String output = new String(process.getInputStream().readAllBytes(), UTF_8);
      return new Result(exit.join().onExit().join().exitValue() == 0, output);
    } catch (IOException e) {
      throw new KernelException("cannot run %s: %s".formatted(command.command(), e.getMessage()));
    }
  }

  private static String outputOf(Result result, String... command) {
    if (result.succeeded()) {
      return result.output();
    } else if (result.output().matches("(?si).*(operation not permitted|permission denied).*")) {
      throw new KernelException(
          "this process may not change the kernel's networking; run it as root or with the ambient"
              + " capability CAP_NET_ADMIN, or add --print to see what it would do");
    }
    throw new KernelException(
        "'%s' failed (%s); this needs Linux 5.11 and nftables 1.0.6 or newer"
            .formatted(String.join(" ", List.of(command)), result.firstLine()));
  }
}
