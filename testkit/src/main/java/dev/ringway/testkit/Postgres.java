package dev.ringway.testkit;

import static org.awaitility.Awaitility.await;

import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.UserPrincipal;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;

/**
 * A PostgreSQL server with a folder and a loopback port of its own. It asks for no password, and
 * leaves flushing to the kernel: what it has committed outlasts {@link #kill}, but no power cut.
 */
public final class Postgres implements AutoCloseable {
  private static final String ROLE = "ringway";
  private static final String DATABASE = "postgres";

  /** PostgreSQL refuses to run as root, so root runs it as this user. */
  private static final String UNPRIVILEGED = "nobody";

  private final Path programs = programFolder();
  private final boolean isRoot = System.getProperty("user.name").equals("root");
  private final ScratchFolder folder = ScratchFolder.create();
  private final AtomicInteger schemas = new AtomicInteger();
  private final RealServer server;

  private Postgres(String... settings) {
    if (isRoot) {
      Unchecked.io(() -> Files.setOwner(folder.path(), user(UNPRIVILEGED)));
    }
    run("initdb", "-D", "data", "-U", ROLE, "-A", "trust", "-E", "UTF8", "--no-locale", "-N");
    int port = Ports.free();
    ProcessBuilder command =
        command("postgres", "-D", "data", "-h", "127.0.0.1", "-p", "" + port, "-k", "", "-F");
    // Unlike the default, this leaves nothing in /dev/shm after a kill.
    command.command().add("--dynamic_shared_memory_type=mmap");
    command.command().add("--shared_buffers=32MB");
    for (String setting : settings) {
      command.command().add("--" + setting);
    }
    server = RealServer.start(command, port);
    awaitReady();
  }

  /** Starts a server, with settings such as {@code max_connections=20}. */
  public static Postgres start(String... settings) {
    return new Postgres(settings);
  }

  /** Returns the JDBC URL of the server's first database. */
  public String url() {
    return "jdbc:postgresql://%s/%s?user=%s".formatted(server.address(), DATABASE, ROLE);
  }

  /** Returns a JDBC URL that sees only a new, empty schema, which costs far less than a server. */
  public String newSchema() {
    String schema = "test_" + schemas.incrementAndGet();
    String target = "postgresql://%s@%s/%s".formatted(ROLE, server.address(), DATABASE);
    run("psql", "-X", "-c", "CREATE SCHEMA " + schema, target);
    return url() + "&currentSchema=" + schema;
  }

  /** Ends the server as a crash would. */
  public void kill() {
    server.kill();
  }

  /** Kills the server if it is running, and returns once it has recovered. */
  public void restart() {
    server.restart();
    awaitReady();
  }

  @Override
  public void close() {
    if (server.isAlive()) {
      // A killed server would leave its System V memory segment behind.
      run("pg_ctl", "-D", "data", "-m", "immediate", "stop");
    }
    server.close();
    folder.close();
  }

  private void awaitReady() {
    Path status = folder.path().resolve("data/postmaster.pid");
    await("PostgreSQL")
        .pollInSameThread()
        .pollInterval(Duration.ofMillis(10))
        .atMost(Duration.ofMinutes(1))
        .until(() -> Files.readAllLines(status).stream().anyMatch(it -> it.startsWith("ready")));
  }

  private void run(String program, String... args) {
    Finished finished = Finished.run(command(program, args));
    if (finished.exitCode() != 0) {
      throw new IllegalStateException(program + " failed:\n" + finished.err());
    }
  }

  private ProcessBuilder command(String program, String... args) {
    List<String> words = new ArrayList<>();
    if (isRoot) {
      words.add(Programs.require("setpriv").toString());
      words.addAll(List.of("--reuid=" + UNPRIVILEGED, "--regid=nogroup", "--clear-groups"));
    }
    words.add(programs.resolve(program).toString());
    words.addAll(List.of(args));
    return new ProcessBuilder(words).directory(folder.path().toFile());
  }

  private UserPrincipal user(String name) {
    return Unchecked.io(
        () ->
            folder
                .path()
                .getFileSystem()
                .getUserPrincipalLookupService()
                .lookupPrincipalByName(name));
  }

  /** Debian keeps the server's programs off the PATH. */
  private static Path programFolder() {
    String pgConfig = Programs.require("pg_config").toString();
    Path programs = Path.of(Finished.run(new ProcessBuilder(pgConfig, "--bindir")).out().strip());
    if (!Files.isExecutable(programs.resolve("initdb"))) {
      throw Missing.prerequisite("PostgreSQL's server is not in " + programs + "; install it.");
    }
    return programs;
  }
}
