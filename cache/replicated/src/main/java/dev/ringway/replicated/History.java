package dev.ringway.replicated;

import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/**
 * The writes that a table has seen, as the latest of each writer: a version vector.
 *
 * <p>It takes the place of tombstones. A table that has seen an entry's creation and no longer
 * holds the entry has removed it, however long ago that was.
 */
final class History {
  static final int MAX_WRITERS = 16_384;

  private final Map<Long, Stamp> latest = new HashMap<>();
  private long forgottenUntil;

  /**
   * A history as it is sent.
   *
   * @param forgottenUntil every write up to this time counts as seen
   */
  record Snapshot(long forgottenUntil, List<Stamp> latest) {}

  static History of(Snapshot snapshot) {
    History history = new History();
    history.addAll(snapshot);
    return history;
  }

  void add(Stamp write) {
    latest.merge(write.writer(), write, History::later);
  }

  void addAll(Snapshot other) {
    forgottenUntil = Math.max(forgottenUntil, other.forgottenUntil());
    other.latest().forEach(this::add);
  }

  boolean contains(WriteId write) {
    Stamp last = latest.get(write.writer());
    return last != null && last.number() >= write.number();
  }

  /** In doubt the answer is yes, which may cost an entry but never revives one. */
  boolean mayContain(Stamp write) {
    return write.millis() <= forgottenUntil
        || contains(new WriteId(write.writer(), write.number()));
  }

  /** Forgets the writers that have been silent longest. Every restart of a member adds some. */
  void trimTo(int writers) {
    for (Stamp old : sorted(latest.values()).subList(0, Math.max(0, latest.size() - writers))) {
      latest.remove(old.writer());
      forgottenUntil = Math.max(forgottenUntil, old.millis());
    }
  }

  Snapshot snapshot() {
    return new Snapshot(forgottenUntil, sorted(latest.values()));
  }

  private static List<Stamp> sorted(Collection<Stamp> writes) {
    return writes.stream().sorted().toList();
  }

  /** Coordinators' clocks differ, so the higher number need not have the later time. */
  private static Stamp later(Stamp one, Stamp other) {
    return new Stamp(
        Math.max(one.millis(), other.millis()),
        one.writer(),
        Math.max(one.number(), other.number()));
  }
}
