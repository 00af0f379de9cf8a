package dev.ringway.testkit;

import static org.awaitility.Awaitility.await;

import java.io.IOException;
import java.lang.ProcessBuilder.Redirect;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Callable;
import java.util.function.IntFunction;
import java.util.stream.Stream;

/**
 * A server in a process of its own, on a loopback port. It is listening when a factory returns it,
 * and is killed on {@link #close} or when this JVM exits. Extra arguments come last, so they
 * override the defaults.
 */
public final class RealServer implements AutoCloseable {
  private static final String LOOPBACK = "127.0.0.1";
  private static final String LOG = "output.log";

  /** Long enough for the launcher to build Ringway first. */
  private static final Duration PATIENCE = Duration.ofMinutes(3);

  private final ProcessBuilder command;
  private final int port;
  private final ScratchFolder folder;
  private Process process;

  private RealServer(ProcessBuilder command, int port, ScratchFolder folder) {
    this.command =
        command.redirectErrorStream(true).redirectOutput(Redirect.appendTo(folder.file(LOG)));
    this.port = port;
    this.folder = folder;
    this.process = Children.start(command);
    awaitListening();
  }

  /** Starts memcached. */
  public static RealServer memcached(String... extraArgs) {
    int port = Ports.free();
    // It refuses to run as root unless told to, and ignores -u for anyone else.
    String user = System.getProperty("user.name");
    List<String> args = List.of("-l", LOOPBACK, "-p", "" + port, "-U", "0", "-u", user);
    return start(command(Programs.require("memcached"), args, extraArgs), port);
  }

  /** Starts Redis. It saves nothing by itself; a snapshot made with SAVE outlasts a restart. */
  public static RealServer redis(String... extraArgs) {
    return redisLike("redis-server", Map.of(), extraArgs);
  }

  /** Starts Valkey, set up like {@link #redis}. */
  public static RealServer valkey(String... extraArgs) {
    return redisLike("valkey-server", Map.of(), extraArgs);
  }

  /** Starts memcached with TLS. */
  public static RealServer memcachedWithTls(Authority.Issued own, String... extraArgs) {
    String files = "ssl_chain_cert=%s,ssl_key=%s".formatted(own.certificate(), own.key());
    return memcached(joined(List.of("-Z", "-o", files), extraArgs));
  }

  /**
   * Starts redis-server or valkey-server with TLS alone. It asks clients for a certificate of this
   * authority, unless given {@code --tls-auth-clients no}.
   */
  public static RealServer redisWithTls(String name, Authority authority, String... extraArgs) {
    return redisWithTls(name, authority, Map.of(), extraArgs);
  }

  public static RealServer redisWithTls(
      String name, Authority authority, Map<String, String> environment, String... extraArgs) {
    int port = Ports.free();
    Authority.Issued own = authority.issue();
    List<String> args = new ArrayList<>(List.of("--port", "0", "--tls-port", "" + port));
    args.addAll(
        List.of("--tls-cert-file", "" + own.certificate(), "--tls-key-file", "" + own.key()));
    args.addAll(List.of("--tls-ca-cert-file", "" + authority.certificate()));
    return redisLike(name, port, environment, joined(args, extraArgs));
  }

  private static String[] joined(List<String> args, String... extraArgs) {
    return Stream.concat(args.stream(), Stream.of(extraArgs)).toArray(String[]::new);
  }

  /** Starts a program that takes Redis's options, with more environment variables. */
  public static RealServer redisLike(
      String name, Map<String, String> environment, String... extraArgs) {
    return redisLike(name, Ports.free(), environment, extraArgs);
  }

  private static RealServer redisLike(
      String name, int port, Map<String, String> environment, String... extraArgs) {
    Path program = Programs.require(name);
    ScratchFolder folder = ScratchFolder.create();
    List<String> args =
        List.of("--bind", LOOPBACK, "--port", "" + port, "--save", "", "--dir", "" + folder.path());
    ProcessBuilder command = command(program, args, extraArgs);
    command.environment().putAll(environment);
    return new RealServer(command, port, folder);
  }

  /** Starts twemproxy on the text of a nutcracker.yml, which must listen on the port given it. */
  public static RealServer twemproxy(IntFunction<String> configForPort, String... extraArgs) {
    Path program = Programs.require("nutcracker");
    int port = Ports.free();
    ScratchFolder folder = ScratchFolder.create();
    String config = folder.write("nutcracker.yml", configForPort.apply(port)).toString();
    // Debian's build logs to a file that only root may write, unless given another.
    String log = folder.file(LOG).toString();
    List<String> args = List.of("-c", config, "-o", log, "-a", LOOPBACK, "-s", "" + Ports.free());
    return new RealServer(command(program, args, extraArgs), port, folder);
  }

  /** Starts any command that goes on to listen on the port. */
  public static RealServer start(ProcessBuilder command, int port) {
    return new RealServer(command, port, ScratchFolder.create());
  }

  private static ProcessBuilder command(Path program, List<String> args, String... extraArgs) {
    ProcessBuilder command = new ProcessBuilder(program.toString());
    command.command().addAll(args);
    command.command().addAll(List.of(extraArgs));
    return command;
  }

  public int port() {
    return port;
  }

  /** Returns {@code host:port}. */
  public String address() {
    return LOOPBACK + ":" + port;
  }

  public long pid() {
    return process.pid();
  }

  public boolean isAlive() {
    return process.isAlive();
  }

  /** Returns all that the server has printed so far, on both streams. */
  public String output() {
    return folder.read(LOG);
  }

  /** Freezes the server. Its connections stay open, and the kernel still accepts new ones. */
  public void pause() {
    signal("STOP");
    // The signal reaches each thread in its own time, and one that still ran could answer.
    Path threads = Path.of("/proc/" + pid() + "/task");
    if (Files.isDirectory(threads)) {
      waitUntil(() -> allStopped(threads));
    }
  }

  public void resume() {
    signal("CONT");
  }

  /** Sends a signal by its name, such as {@code TERM}. */
  public void signal(String name) {
    Children.signal(process, name);
  }

  /** Sends SIGTERM, and returns the exit code once the server is gone. */
  public int terminate() {
    process.destroy();
    waitUntil(() -> !isAlive());
    return process.exitValue();
  }

  /** Ends the server as a crash would, and returns once it is gone. */
  public void kill() {
    Children.kill(process);
  }

  /** Kills the server if it is running, and starts it again on the same port. */
  public void restart() {
    kill();
    process = Children.start(command);
    awaitListening();
  }

  @Override
  public void close() {
    kill();
    folder.close();
  }

  private void awaitListening() {
    waitUntil(() -> !isAlive() || Ports.isListening(port));
    if (!isAlive()) {
      String output = output();
      close();
      throw new IllegalStateException(command.command() + " ended before it listened:\n" + output);
    }
  }

  private static boolean allStopped(Path threads) throws IOException {
    try (Stream<Path> list = Files.list(threads)) {
      return list.map(thread -> Unchecked.io(() -> Files.readString(thread.resolve("status"))))
          .allMatch(status -> status.contains("State:\tT"));
    }
  }

  private void waitUntil(Callable<Boolean> condition) {
    await(command.command().toString())
        .pollInSameThread()
        .dontCatchUncaughtExceptions()
        .pollInterval(Duration.ofMillis(5))
        .atMost(PATIENCE)
        .until(condition);
  }
}
