package dev.ringway.writebehind;

import dev.ringway.messaging.jdbc.KeyVersions;
import dev.ringway.writebehind.Command.Write;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.OptionalLong;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.function.Predicate;

/**
 * Finds the writes that lost to an earlier one, because clocks disagree.
 *
 * <p>A new ledger's versions begin by the clock, and may be below those of the one that was lost.
 * If the ledger lists a write as its key's newest, a higher version in the database can only be of
 * a write that began before it.
 */
record ClockRepair(String name, Ledgers ledgers, KeyVersions versions) {

  /** A write as it was sent, and with the version under which it is to be stored. */
  record Raised(Write sent, Write toStore) {}

  List<Raised> among(List<Write> batch, Predicate<Write> isStored) throws SQLException {
    List<Write> losers = losers(batch, isStored);
    List<CompletableFuture<Boolean>> areNewest = losers.stream().map(this::isNewest).toList();
    List<Raised> raised = new ArrayList<>();
    for (int i = 0; i < losers.size(); i++) {
      Write write = losers.get(i);
      if (areNewest.get(i).join()) {
        versionThatWins(write)
            .ifPresent(
                version ->
                    raised.add(new Raised(write, new Write(write.key(), version, write.value()))));
      }
    }
    return raised;
  }

  /** Leaves out those that a later write of the batch replaced, which is the usual way to lose. */
  private static List<Write> losers(List<Write> batch, Predicate<Write> isStored) {
    List<Write> losers = new ArrayList<>();
    Set<Key> replaced = new HashSet<>();
    for (int i = batch.size() - 1; i >= 0; i--) {
      Write write = batch.get(i);
      if (isStored.test(write)) {
        replaced.add(write.key());
      } else if (!replaced.contains(write.key())) {
        losers.add(write);
      }
    }
    return losers;
  }

  private CompletableFuture<Boolean> isNewest(Write write) {
    return ledgers
        .change(write.bucket(), ledger -> ledger.isNewest(write.key(), write.version()))
        .exceptionally(unreachable -> false);
  }

  private OptionalLong versionThatWins(Write write) throws SQLException {
    long stored = versions.of(name, write.key().digest());
    return stored <= write.version()
        ? OptionalLong.empty()
        : ledgers
            .change(write.bucket(), ledger -> ledger.raise(write.key(), write.version(), stored))
            .join();
  }
}
