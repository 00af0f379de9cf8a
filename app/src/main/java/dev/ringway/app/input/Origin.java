package dev.ringway.app.input;

import java.util.List;
import java.util.function.Supplier;

/**
 * Where a setting came from: a file and a line, or a flag.
 *
 * @param line 0 if it has none
 */
public record Origin(String place, int line) {
  public Origin(String place) {
    this(place, 0);
  }

  static Origin line(String file, int line) {
    return new Origin(file + ", line " + line, line);
  }

  public static Origin pool(String name) {
    return new Origin("pool '" + name + "'");
  }

  /** Something that is named here, such as a pool or another file. */
  public Origin about(String subject) {
    return new Origin(say(subject), line);
  }

  public String say(String text) {
    return Spelling.printable(place + ": " + text);
  }

  public UserException problem(String causeAndFix) {
    return new UserException(List.of(new Problem(this, causeAndFix)));
  }

  /** For what may pass, such as a port that is taken, where a problem is a mistake that stays. */
  public UserException failure(Failure kind, String causeAndFix) {
    return new UserException(kind, say(causeAndFix));
  }

  /** Builds something that checks its own arguments, and blames this place if it refuses them. */
  public <T> T check(Supplier<T> builder) {
    return check("", builder);
  }

  <T> T check(String prefix, Supplier<T> builder) {
    try {
      return builder.get();
    } catch (IllegalArgumentException e) {
      throw problem(prefix + e.getMessage());
    }
  }

  @Override
  public String toString() {
    return place;
  }
}
