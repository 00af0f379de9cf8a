package dev.ringway.system.soak;

import dev.ringway.system.change.Folder;
import java.time.Duration;
import java.util.Locale;
import java.util.concurrent.Callable;
import java.util.concurrent.ThreadLocalRandom;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.Spec;

@Command(
    name = "system-tests/soak",
    description = "Breaks and resizes a ring of real processes while its clients are checked.",
    sortOptions = false,
    showDefaultValues = true)
final class SoakCommand implements Callable<Integer> {
  private static final Duration ROUND = Duration.ofMinutes(1);

  @Spec private CommandSpec spec;

  @Option(names = "--backend", description = "nodes, memcached, redis, valkey or redis_store")
  private Backend backend = Backend.NODES;

  @Option(names = "--minutes", description = "No round begins after this time")
  private double minutes = 30;

  @Option(names = "--seed", description = "Decides the faults and the requests")
  private long seed = ThreadLocalRandom.current().nextLong(1_000_000);

  @Option(names = "--lease-ms", description = "The ring's lease. Faults keep pace with it")
  private long leaseMillis = 3000;

  @Option(
      names = {"-h", "--help"},
      usageHelp = true,
      description = "Shows this")
  boolean wantsHelp;

  public static void main(String[] args) {
    System.exit(
        new CommandLine(new SoakCommand())
            .setCaseInsensitiveEnumValuesAllowed(true)
            .setExecutionExceptionHandler(
                (failure, command, parsed) -> {
                  command.getErr().println("The soak could not run: " + failure);
                  return 3;
                })
            .execute(args));
  }

  @Override
  public Integer call() {
    if (!(minutes > 0 && minutes <= 1440) || leaseMillis < 500 || leaseMillis > 3000) {
      throw new ParameterException(
          spec.commandLine(),
          "Give --minutes above 0 and up to 1440, and --lease-ms from 500 to 3000");
    }
    String name = backend.name().toLowerCase(Locale.ROOT);
    Journal journal = new Journal(Folder.create("soak-" + name + "-" + seed), System.out::println);
    journal.say(
        "system-tests/soak --backend %s --minutes %s --seed %d --lease-ms %d"
            .formatted(name, minutes, seed, leaseMillis));
    journal.say("Logs: " + journal.folder().path());
    run(journal, Duration.ofMillis(leaseMillis), Duration.ofSeconds((long) (minutes * 60)));
    journal.findings().forEach(finding -> journal.say("FINDING: " + finding));
    boolean passed = journal.findings().isEmpty();
    journal.say((passed ? "PASSED" : "FAILED") + " with seed " + seed);
    return passed ? 0 : 1;
  }

  private void run(Journal journal, Duration lease, Duration length) {
    Schedule schedule = new Schedule(seed, lease);
    try (Soak soak = new Soak(backend, lease, seed, journal)) {
      soak.start();
      long end = journal.now() + length.toNanos();
      while (journal.now() < end && journal.findings().isEmpty()) {
        soak.round(schedule.nextRound(length.compareTo(ROUND) < 0 ? length : ROUND));
      }
      soak.finish();
    }
  }
}
