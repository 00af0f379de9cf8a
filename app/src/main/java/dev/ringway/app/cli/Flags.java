package dev.ringway.app.cli;

import dev.ringway.app.config.Addresses;
import dev.ringway.app.input.FlagParser;
import dev.ringway.app.input.Parse;
import dev.ringway.store.Eviction;
import dev.ringway.transport.Address;
import dev.ringway.transport.EventLoops;
import java.time.Duration;
import java.util.function.Predicate;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Model.OptionSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.ParameterException;

/** Lets flags be read by the same parsers as files. */
public final class Flags {
  private Flags() {}

  /** Refuses any flag of a command that was given a file, unless it is allowed there. */
  public static void refuseBesideFile(CommandSpec command, Predicate<OptionSpec> isAllowed) {
    for (OptionSpec flag : command.commandLine().getParseResult().matchedOptions()) {
      boolean isOfEveryCommand = flag.inherited() || flag.longestName().equals(Output.FLAG);
      if (!isOfEveryCommand && !isAllowed.test(flag)) {
        throw new ParameterException(
            command.commandLine(),
            flag.longestName() + " does not go with --config; set it in the file");
      }
    }
  }

  /** The {@code --threads} flag of every command that serves. */
  public static final class Threads {
    private static final int MOST_BY_DEFAULT = 4;

    @Option(
        names = "--threads",
        paramLabel = "N",
        converter = ThreadCount.class,
        description = "Threads that serve requests (default: one for each core, up to 4).")
    public int count = Math.min(Runtime.getRuntime().availableProcessors(), MOST_BY_DEFAULT);
  }

  public static final class ThreadCount extends FlagParser<Integer> {
    ThreadCount() {
      super(text -> Parse.number(text, 1, EventLoops.MAX_THREADS));
    }
  }

  public static final class Port extends FlagParser<Integer> {
    Port() {
      super(Parse::port);
    }
  }

  /** A port on loopback, or host:port. */
  public static final class PortOrAddress extends FlagParser<Address.Tcp> {
    PortOrAddress() {
      super(Addresses::portOrTcp);
    }
  }

  public static final class Time extends FlagParser<Duration> {
    Time() {
      super(Parse::boundedDuration);
    }
  }

  public static final class FileMode extends FlagParser<Integer> {
    FileMode() {
      super(Addresses::permissions);
    }
  }

  public static final class Size extends FlagParser<Long> {
    Size() {
      super(Parse::size);
    }
  }

  public static final class SmallSize extends FlagParser<Integer> {
    SmallSize() {
      super(Parse::smallSize);
    }
  }

  public static final class EvictionName extends FlagParser<Eviction> {
    EvictionName() {
      super(text -> Parse.choice(text, Eviction.class));
    }
  }

  public static final class Lease extends FlagParser<Duration> {
    private static final Duration SHORTEST = Duration.ofMillis(500);
    private static final Duration LONGEST = Duration.ofSeconds(60);

    Lease() {
      super(Lease::parse);
    }

    private static Duration parse(String text) {
      Duration lease = Parse.duration(text);
      if (lease.compareTo(SHORTEST) < 0 || lease.compareTo(LONGEST) > 0) {
        throw new IllegalArgumentException("'%s' is not allowed; use 500ms to 60s".formatted(text));
      }
      return lease;
    }
  }

  /** Without a port, it takes any. */
  public static final class HostAndPerhapsPort extends FlagParser<Address.Tcp> {
    HostAndPerhapsPort() {
      super(
          text ->
              text.matches("[\\w.-]+|\\[.*]")
                  ? new Address.Tcp(Addresses.tcp(text + ":1").host(), 0)
                  : Addresses.tcp(text));
    }
  }
}
