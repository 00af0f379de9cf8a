package dev.ringway.ring.change.simulation;

import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Stream;

/** What clients asked and were told, and the promises that can be checked from that alone. */
final class History {
  private static final long NEVER = Long.MAX_VALUE;

  /** One request. If it failed or timed out it never ends, since it may still take effect. */
  static final class Call {
    final Command command;
    final long start;
    long end = NEVER;
    Long result;

    /** The call that the same client sent just before, without waiting for its reply. */
    Call follows;

    /** When a write was acknowledged or first read, by which time it had taken effect. */
    private long doneBy = NEVER;

    Call(Command command, long start) {
      this.command = command;
      this.start = start;
    }

    boolean succeeded() {
      return end != NEVER;
    }

    private boolean replaces(Call earlier) {
      return start > earlier.doneBy || (follows == earlier && earlier.succeeded());
    }

    @Override
    public String toString() {
      return "%s %s %s (call %d)"
          .formatted(command.verb(), command.key(), succeeded() ? result : command.value(), start);
    }
  }

  private final Map<String, List<Call>> byKey = new TreeMap<>();

  Call begin(Command command, long order) {
    Call call = new Call(command, order);
    byKey.computeIfAbsent(command.key(), unused -> new ArrayList<>()).add(call);
    return call;
  }

  Stream<Call> failures() {
    return byKey.values().stream().flatMap(List::stream).filter(call -> !call.succeeded());
  }

  /** Takes whether keys must also survive, and counters be exact. */
  void check(boolean keepsData) {
    for (List<Call> calls : byKey.values()) {
      if (calls.get(0).command.verb() == Command.Verb.INCR) {
        checkCounter(calls, keepsData);
      } else {
        checkRegister(calls, keepsData);
      }
    }
  }

  private static void checkRegister(List<Call> calls, boolean keepsData) {
    Call absentAtFirst = new Call(new Command(Command.Verb.DELETE, "", null), 0);
    absentAtFirst.end = 0;
    List<Call> writes = new ArrayList<>(List.of(absentAtFirst));
    List<Call> reads = new ArrayList<>();
    calls.forEach(call -> (call.command.verb() == Command.Verb.GET ? reads : writes).add(call));
    reads.removeIf(read -> !read.succeeded() || (read.result == null && !keepsData));
    for (Call write : writes) {
      write.doneBy = write.end;
      for (Call read : reads) {
        if (read.result != null && read.result.equals(write.command.value())) {
          write.doneBy = Math.min(write.doneBy, read.end);
        }
      }
    }
    for (Call read : reads) {
      if (writes.stream().noneMatch(write -> explains(write, read, writes))) {
        throw new BrokenPromise((read.result == null ? "lost key: " : "old value: ") + read);
      }
    }
  }

  private static boolean explains(Call write, Call read, List<Call> writes) {
    return Objects.equals(write.command.value(), read.result)
        && write.start < read.end
        && writes.stream().noneMatch(later -> later.end < read.start && later.replaces(write));
  }

  private static void checkCounter(List<Call> calls, boolean keepsData) {
    Set<Long> seen = new HashSet<>();
    for (Call call : calls) {
      if (!call.succeeded()) {
        continue;
      }
      long least = 1;
      long most = 0;
      for (Call other : calls) {
        least = other.end < call.start ? Math.max(least, other.result + 1) : least;
        most += other.start < call.end ? 1 : 0;
      }
      if (call.result > most || (keepsData && (call.result < least || !seen.add(call.result)))) {
        throw new BrokenPromise("wrong count: " + call);
      }
    }
  }
}
