package dev.ringway.testkit.history;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * The operations on one key, in the order of their starts. A write has certainly taken effect once
 * its value has been read, so it counts as done by then, whatever its client was told.
 */
final class KeyHistory {
  private final List<Operation> operations;
  private final Map<String, Operation> writes = new HashMap<>();

  KeyHistory(List<Operation> recorded) {
    Map<String, Long> firstSeen = new HashMap<>();
    for (Operation operation : recorded) {
      if (operation.outcome() instanceof Outcome.Found found) {
        firstSeen.merge(found.value(), operation.end(), Math::min);
      }
    }
    operations = recorded.stream().map(each -> settle(each, firstSeen)).toList();
    for (Operation operation : operations) {
      if (operation.request() instanceof Request.Write write && mayHaveStored(operation)) {
        writes.put(write.item().value(), operation);
      }
    }
  }

  List<Operation> operations() {
    return operations;
  }

  /** Returns the writes that were stored or may have been. */
  List<Operation> writes() {
    return List.copyOf(writes.values());
  }

  @Nullable Operation writeOf(String value) {
    return writes.get(value);
  }

  /** Returns the value that the key certainly had at some moment of the operation. */
  static @Nullable String valueAfter(Operation operation) {
    if (operation.request() instanceof Request.Write write && operation.isDone()) {
      return write.item().value();
    }
    return operation.outcome() instanceof Outcome.Found found ? found.value() : null;
  }

  static Request.Item itemOf(Operation write) {
    return ((Request.Write) write.request()).item();
  }

  private static Operation settle(Operation operation, Map<String, Long> firstSeen) {
    if (operation.request() instanceof Request.Write write && mayHaveStored(operation)) {
      Long seen = firstSeen.get(write.item().value());
      if (seen != null && seen >= operation.start() && seen < operation.deadline()) {
        return operation.doneBy(seen);
      }
    }
    return operation;
  }

  private static boolean mayHaveStored(Operation write) {
    return write.isDone() || write.isUnknown();
  }
}
