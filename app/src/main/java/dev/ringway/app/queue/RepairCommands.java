package dev.ringway.app.queue;

import dev.ringway.app.ring.Words;
import dev.ringway.messaging.DeadLetter;
import dev.ringway.messaging.MessagingAdmin;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.function.Predicate;
import java.util.function.ToLongFunction;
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

    /** Acts on the letters with the ids, or on all, and fails at the end if an id was not there. */
    final void repair(
        MessagingAdmin admin, String done, ToLongFunction<Predicate<DeadLetter>> action) {
      requireKnown(admin, source);
      Set<String> wanted = new HashSet<>(ids);
      Set<String> missing = new LinkedHashSet<>(ids);
      long count =
          action.applyAsLong(
              letter -> {
                missing.remove(letter.id());
                return wanted.isEmpty() || wanted.contains(letter.id());
              });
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
    void run(MessagingAdmin admin) {
      repair(admin, "Replayed", which -> admin.replay(source, which));
    }
  }

  @Command(name = "discard", description = "Deletes dead letters for good.")
  static final class Discard extends Repair {
    @Option(names = "--all", description = "In place of ids.")
    boolean all;

    @Override
    void run(MessagingAdmin admin) {
      if (all != ids.isEmpty()) {
        throw new ParameterException(spec.commandLine(), "give either ids or --all");
      }
      repair(admin, "Discarded", which -> admin.discard(source, which));
    }
  }
}
