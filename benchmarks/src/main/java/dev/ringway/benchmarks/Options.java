package dev.ringway.benchmarks;

import dev.ringway.benchmarks.servers.Cache;
import dev.ringway.testkit.Programs;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Arrays;
import java.util.HashSet;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** What to measure, and how thoroughly. */
public final class Options {
  private static final int MOST_ROUNDS = 1000;
  private static final int MOST_SECONDS = 600;

  @Option(names = "--quick", description = "Fewer and shorter samples, and smaller caches.")
  private boolean quick;

  @Option(names = "--rows", paramLabel = "REGEX", description = "Only rows whose name has a match.")
  private Pattern rows = Pattern.compile("");

  @Option(
      names = "--peers",
      paramLabel = "REGEX",
      description = "Only peers whose name has a match; 'none' runs Ringway alone.")
  private Pattern peers = Pattern.compile("");

  @Option(
      names = "--rounds",
      paramLabel = "N",
      description = "Samples of each side (5; client: 3; quick: 1).")
  private @Nullable Integer rounds;

  @Option(names = "--seconds", paramLabel = "S", description = "Length of one (1.5; quick: 0.7).")
  private @Nullable Double seconds;

  @Option(
      names = "--warmup",
      paramLabel = "S",
      description = "Longest wait for the JIT compiler before a row (15; quick: 6).")
  private @Nullable Double warmup;

  @Option(
      names = "--other-java",
      paramLabel = "DIR",
      description = "For wide: a second JDK to run Ringway on.")
  private @Nullable Path otherJava;

  private final Set<String> reportedMissing = new HashSet<>();

  public boolean quick() {
    return quick;
  }

  public int rounds() {
    return Objects.requireNonNullElse(rounds, quick ? 1 : 5);
  }

  /** Returns these options for a suite that takes another number of samples, unless told. */
  public Options withDefaultRounds(int usual) {
    Options copy = new Options();
    copy.quick = quick;
    copy.rows = rows;
    copy.peers = peers;
    copy.rounds = rounds != null || quick ? rounds() : usual;
    copy.seconds = seconds;
    copy.warmup = warmup;
    return copy;
  }

  public Duration sample() {
    return duration(Objects.requireNonNullElse(seconds, quick ? 0.7 : 1.5));
  }

  public Duration warmup() {
    return duration(Objects.requireNonNullElse(warmup, quick ? 6.0 : 15.0));
  }

  public Optional<Path> otherJava() {
    return Optional.ofNullable(otherJava);
  }

  public boolean wantsRow(String name) {
    return rows.matcher(name).find();
  }

  public boolean wantsPeer(String name) {
    return peers.matcher(name).find();
  }

  /** Returns those of the caches that are wanted and installed. */
  public List<Cache> peersAmong(Cache... caches) {
    return Arrays.stream(caches).filter(c -> wantsPeer(c.label()) && has(c.program())).toList();
  }

  /** Returns whether the program is installed, and says once if it is not. */
  public boolean has(String program) {
    boolean installed = Programs.find(program).isPresent();
    if (!installed && reportedMissing.add(program)) {
      System.out.println("Left out: " + program + " is not on PATH.");
    }
    return installed;
  }

  void validate() {
    requireWithin("--rounds", rounds(), 1, MOST_ROUNDS);
    requireWithin("--seconds", sample().toMillis() / 1000.0, 0.1, MOST_SECONDS);
    requireWithin("--warmup", warmup().toMillis() / 1000.0, 0.1, MOST_SECONDS);
  }

  private static void requireWithin(String option, Number value, Number least, Number most) {
    if (value.doubleValue() < least.doubleValue() || value.doubleValue() > most.doubleValue()) {
      throw new IllegalArgumentException(
          "%s is %s; use %s to %s".formatted(option, value, least, most));
    }
  }

  private static Duration duration(double seconds) {
    return Duration.ofMillis(Math.round(seconds * 1000));
  }
}
