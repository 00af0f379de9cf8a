package dev.ringway.app.queue;

import dev.ringway.app.cli.Words;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.Parameters;

/** The commands that take dead letters away. */
final class RepairCommands {
  private RepairCommands() {}

  @SuppressWarnings("NullAway.Init") // picocli sets the fields.
  private abstract static class Repair extends BrokerCommand {
    @Parameters(index = "0", paramLabel = "NAME", description = SOURCE_HELP)
    String source;

    @Parameters(index = "1..*", paramLabel = "ID", description = "As 'ringway queue dead' shows.")
    List<String> ids = new ArrayList<>();

    /** Fails at the end if an id was not there. */
    final void report(String done, Queues.Repaired repaired) {
      long count = repaired.count();
      List<String> missing = repaired.missing();
      output.result(
          Map.of(done.toLowerCase(Locale.ROOT), count),
          List.of("%s %s of %s.".formatted(done, Words.count(count, "dead letter"), source)));
      if (!missing.isEmpty()) {
        throw new IllegalArgumentException(
            "%s has no dead letter %s; see 'ringway queue dead %s'"
                .formatted(source, String.join(", ", missing), source));
      }
    }
  }

  @Command(
      name = "replay",
      description = "Sends dead letters to their queue again; by default all.")
  static final class Replay extends Repair {
    @Override
    void run(Queues queues) {
      report("Replayed", queues.replay(source, ids));
    }
  }

  @Command(name = "discard", description = "Deletes dead letters for good.")
  static final class Discard extends Repair {
    @Option(names = "--all", description = "In place of ids.")
    boolean all;

    @Override
    void run(Queues queues) {
      if (all != ids.isEmpty()) {
        throw new ParameterException(spec.commandLine(), "give either ids or --all");
      }
      report("Discarded", queues.discard(source, ids));
    }
  }
}
