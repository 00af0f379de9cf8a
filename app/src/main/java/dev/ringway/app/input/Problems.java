package dev.ringway.app.input;

import java.util.Comparator;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/** Gathers the mistakes of parts that can be read apart, so that one run reports them all. */
public final class Problems {
  /** Past this many, the file is hardly the right one. */
  private static final int MOST_REPORTED = 50;

  /** A part that several others use, such as a group of backends, is reported once. */
  private final Set<Problem> found = new LinkedHashSet<>();

  /** Reads a part, and returns its refusal if it has a mistake. */
  public Optional<UserException> attempt(Runnable reader) {
    try {
      reader.run();
      return Optional.empty();
    } catch (UserException refusal) {
      if (refusal.problems().isEmpty()) {
        throw refusal;
      }
      found.addAll(refusal.problems());
      return Optional.of(refusal);
    }
  }

  public void add(UserException refusal) {
    found.addAll(refusal.problems());
  }

  public boolean isEmpty() {
    return found.isEmpty();
  }

  /** Throws them in the order of their lines. */
  public void throwIfAny() {
    if (!isEmpty()) {
      List<Problem> byLine =
          found.stream()
              .sorted(Comparator.comparingInt(problem -> problem.origin().line()))
              .limit(MOST_REPORTED)
              .toList();
      throw new UserException(byLine);
    }
  }
}
