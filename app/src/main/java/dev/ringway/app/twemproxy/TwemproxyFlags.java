package dev.ringway.app.twemproxy;

import dev.ringway.app.input.Failure;
import dev.ringway.app.input.FlagParser;
import dev.ringway.app.input.Origin;
import dev.ringway.app.input.Parse;
import dev.ringway.app.input.Writable;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.slf4j.LoggerFactory;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.Spec;

/** twemproxy's flags, but for those of its stats port. */
@SuppressWarnings("NullAway.Init") // picocli sets the fields.
public final class TwemproxyFlags {
  private static final Path UPSTREAM_FILE = Path.of("conf/nutcracker.yml");

  // Debian builds these in, and its init script and unit name none of them.
  private static final Path DEBIAN_FILE = Path.of("/etc/nutcracker/nutcracker.yml");
  private static final Path DEBIAN_PID_FILE = Path.of("/run/nutcracker/nutcracker.pid");
  private static final Path DEBIAN_LOG = Path.of("/var/log/nutcracker/nutcracker.log");

  private CommandSpec command;

  @Option(
      names = {"-c", "--conf-file"},
      paramLabel = "FILE",
      description =
          "The same as --config (default: conf/nutcracker.yml or /etc/nutcracker/nutcracker.yml).")
  @Nullable Path file;

  @Option(
      names = {"-t", "--test-conf"},
      description = "Only checks the file and the flags.")
  boolean onlyTests;

  @Option(
      names = {"-d", "--daemonize"},
      description = "Runs in the background, and returns once it is serving.")
  boolean detaches;

  @Option(
      names = {"-D", "--describe-stats"},
      description = "Only lists the figures of the stats port.")
  boolean describesStats;

  @Option(
      names = {"-v", "--verbose"},
      paramLabel = "N",
      converter = Count.class,
      description = "Logs errors (0 to 3), warnings (4), events (5, the default) or details (7).")
  @Nullable Integer verbosity;

  @Option(
      names = {"-o", "--output"},
      paramLabel = "FILE",
      description = "Logs to this file, and opens it again on SIGHUP.")
  @Nullable Path log;

  @Option(
      names = {"-p", "--pid-file"},
      paramLabel = "FILE",
      description = "Holds the process id while it serves.")
  @Nullable Path pidFile;

  @Option(
      names = {"-m", "--mbuf-size"},
      paramLabel = "N",
      converter = Count.class,
      description = "Has no effect.")
  @Nullable Integer mbufSize;

  @Option(names = "-?", usageHelp = true, hidden = true)
  boolean showsHelp;

  /** Init scripts add flags to their users' own, and getopt lets the last one win. */
  @Spec(Spec.Target.MIXEE)
  void setCommand(CommandSpec router) {
    command = router;
    router.parser().overwrittenOptionsAllowed(true);
  }

  public boolean onlyTests() {
    return onlyTests;
  }

  public boolean describesStats() {
    return describesStats;
  }

  /** Whether this process only has to start another. */
  public boolean detaches() {
    return detaches && !Daemon.isThisProcess();
  }

  /** Whether the command line is one of twemproxy's, which then brings twemproxy's habits. */
  private boolean areInUse() {
    boolean hasOwnFlag = command.commandLine().getParseResult().hasMatchedOption("--config");
    return !hasOwnFlag || detaches || log != null || pidFile != null;
  }

  /** Returns the file of {@code --config}, or else the one that twemproxy would read. */
  public Path file(@Nullable Path config) {
    if (config != null && file != null) {
      throw misuse("--config and -c both give the file; keep one");
    } else if (config != null) {
      return config;
    } else if (file != null) {
      return file;
    }
    Path usual =
        Stream.of(UPSTREAM_FILE, DEBIAN_FILE)
            .filter(Files::exists)
            .findFirst()
            .orElseThrow(() -> misuse("the router has no file; give --config FILE"));
    if (detaches && usual.equals(DEBIAN_FILE)) {
      log = log != null ? log : ifItHasAFolder(DEBIAN_LOG);
      pidFile = pidFile != null ? pidFile : ifItHasAFolder(DEBIAN_PID_FILE);
    }
    return usual;
  }

  private static @Nullable Path ifItHasAFolder(Path file) {
    return Files.isWritable(file.resolveSibling(".")) ? file : null;
  }

  /** Comes before anything logs, since a logger keeps the level that it was made with. */
  public void setLogLevel() {
    if (verbosity != null) {
      String level =
          verbosity <= 3 ? "error" : verbosity == 4 ? "warn" : verbosity <= 6 ? "info" : "debug";
      // The libraries' details are of no use to an operator.
      String setting = verbosity <= 6 ? "defaultLogLevel" : "log.dev.ringway";
      System.setProperty("org.slf4j.simpleLogger." + setting, level);
    }
  }

  /** Takes the log and the signals over, for the process that is about to serve. */
  public void prepareToServe() {
    if (pidFile != null) {
      Path checked = pidFile;
      new Origin("-p").check(() -> Writable.file(checked));
    }
    Optional<LogFile> logFile = Optional.ofNullable(log).map(LogFile::takeOverStandardError);
    if (areInUse()) {
      TwemproxySignals.answer(() -> logFile.ifPresent(LogFile::reopen));
    }
    if (mbufSize != null) {
      LoggerFactory.getLogger(TwemproxyFlags.class)
          .info("-m has no effect: buffers grow to what each request needs");
    }
    if (detaches && log == null) {
      LoggerFactory.getLogger(TwemproxyFlags.class)
          .warn("In the background the log is lost; to keep it, add -o FILE");
    }
  }

  /** Comes once the ports are open, so that a start that fails spares a running router's file. */
  public void writePidFile() {
    if (pidFile != null) {
      try {
        Files.writeString(pidFile, ownPid());
      } catch (IOException e) {
        throw new Origin("-p")
            .failure(Failure.FAILED, "cannot write %s; check its disk".formatted(pidFile));
      }
      Runtime.getRuntime().addShutdownHook(new Thread(this::removePidFile));
    }
  }

  /** Spares the file of a successor, which may start while this router drains. */
  private void removePidFile() {
    try {
      if (pidFile != null && Files.readString(pidFile).equals(ownPid())) {
        Files.delete(pidFile);
      }
    } catch (IOException goneOrUnreadable) {
      // Then it is not this router's.
    }
  }

  private static String ownPid() {
    return Long.toString(ProcessHandle.current().pid());
  }

  private ParameterException misuse(String causeAndFix) {
    return new ParameterException(command.commandLine(), causeAndFix);
  }

  static final class Count extends FlagParser<Integer> {
    Count() {
      super(text -> Parse.number(text, 0, Integer.MAX_VALUE));
    }
  }
}
