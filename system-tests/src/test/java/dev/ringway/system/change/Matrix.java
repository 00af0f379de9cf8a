package dev.ringway.system.change;

import java.util.List;

/**
 * Keeps the usual run short: each of the slow faults strikes at least one kind of server. With
 * {@code -Dringway.fullMatrix}, every fault strikes every kind.
 */
final class Matrix {
  private Matrix() {}

  static <T> List<T> choose(T[] all, List<T> usual) {
    return Boolean.getBoolean("ringway.fullMatrix") ? List.of(all) : usual;
  }
}
