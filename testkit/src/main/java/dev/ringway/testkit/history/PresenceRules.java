package dev.ringway.testkit.history;

import static java.util.Comparator.comparingLong;

import dev.ringway.testkit.history.Violation.Kind;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Predicate;

/**
 * Judges whether the key was there when it should be, and only then. An operation that finds no key
 * needs a delete since the key was last known to be there, and each winning {@code add} needs one
 * of its own.
 */
final class PresenceRules {
  private final KeyHistory key;
  private final List<Violation> found = new ArrayList<>();
  private final List<Operation> sightings;

  private PresenceRules(KeyHistory key) {
    this.key = key;
    this.sightings = matching(each -> KeyHistory.valueAfter(each) != null);
  }

  static List<Violation> check(KeyHistory key) {
    PresenceRules rules = new PresenceRules(key);
    rules.judgeMisses();
    rules.judgeAdds();
    rules.judgeFinds();
    return rules.found;
  }

  private void judgeMisses() {
    List<Operation> deletes = removals();
    for (Operation miss : matching(each -> each.outcome() instanceof Outcome.Absent)) {
      Operation sighting = lastBefore(miss, sightings).orElse(null);
      if (sighting == null) {
        continue;
      }
      Operation delete = firstBetween(sighting, miss, deletes).orElse(null);
      if (delete == null) {
        found.add(new Violation(Kind.LOST_KEY, miss, "no delete since " + sighting));
      } else if (delete.isUnknown()) {
        // It has now had its one effect.
        deletes.set(deletes.indexOf(delete), delete.doneBy(miss.end()));
      }
    }
  }

  /** Taking the adds by their ends, each with the delete that ends first, wastes no delete. */
  private void judgeAdds() {
    List<Operation> winners = matching(each -> isAdd(each) && each.isDone());
    winners.sort(comparingLong(Operation::end));
    List<Operation> unusedDeletes = removals();
    boolean isFirst = true;
    for (Operation add : winners) {
      Operation sighting = lastBefore(add, sightings).orElse(null);
      if (sighting == null && isFirst) {
        isFirst = false;
        continue;
      }
      Optional<Operation> delete =
          sighting == null
              ? firstBefore(add, unusedDeletes)
              : firstBetween(sighting, add, unusedDeletes);
      if (delete.isPresent()) {
        unusedDeletes.remove(delete.get());
      } else {
        String since = sighting == null ? "another add won" : sighting.toString();
        found.add(new Violation(Kind.WRONG_ADD, add, "no delete of its own since " + since));
      }
    }
  }

  /** A refused add and a successful delete show a key, if not its value. */
  private void judgeFinds() {
    List<Operation> deletes = matching(PresenceRules::isDelete);
    List<Operation> writes = key.writes();
    for (Operation find : matching(PresenceRules::foundTheKey)) {
      lastBefore(find, deletes)
          .filter(delete -> firstBetween(delete, find, writes).isEmpty())
          .ifPresent(
              delete -> found.add(new Violation(Kind.OLD_VALUE, find, "removed by " + delete)));
    }
  }

  private List<Operation> removals() {
    return matching(each -> isDelete(each) && (each.isDone() || each.isUnknown()));
  }

  private List<Operation> matching(Predicate<Operation> test) {
    return new ArrayList<>(key.operations().stream().filter(test).toList());
  }

  /** Returns the candidate that began last, of those that certainly came before the operation. */
  private static Optional<Operation> lastBefore(Operation operation, List<Operation> candidates) {
    return candidates.stream()
        .filter(each -> each.precedes(operation))
        .max(comparingLong(Operation::start));
  }

  /** Returns the candidate that ends first, of those that may have come between the two. */
  private static Optional<Operation> firstBetween(
      Operation earlier, Operation later, List<Operation> candidates) {
    return firstBefore(later, candidates.stream().filter(each -> !each.precedes(earlier)).toList());
  }

  private static Optional<Operation> firstBefore(Operation later, List<Operation> candidates) {
    return candidates.stream()
        .filter(each -> !later.precedes(each))
        .min(comparingLong(Operation::deadline).thenComparingLong(Operation::start));
  }

  private static boolean foundTheKey(Operation operation) {
    return isDelete(operation)
        ? operation.isDone()
        : isAdd(operation) && operation.outcome() instanceof Outcome.Refused;
  }

  private static boolean isAdd(Operation operation) {
    return operation.request() instanceof Request.Add;
  }

  private static boolean isDelete(Operation operation) {
    return operation.request() instanceof Request.Delete;
  }
}
