package dev.ringway.app.input;

import java.util.function.Supplier;

/** Where a setting came from: a file and a line, or a flag. */
public record Origin(String place) {
  static Origin line(String file, int line) {
    return new Origin(file + ", line " + line);
  }

  public static Origin pool(String name) {
    return new Origin("pool '" + name + "'");
  }

  public String say(String text) {
    return Spelling.printable(place + ": " + text);
  }

  public UserException problem(String causeAndFix) {
    return new UserException(say(causeAndFix));
  }

  /** Builds something that checks its own arguments, and blames this place if it refuses them. */
  public <T> T check(Supplier<T> builder) {
    try {
      return builder.get();
    } catch (IllegalArgumentException e) {
      throw problem(String.valueOf(e.getMessage()));
    }
  }

  @Override
  public String toString() {
    return place;
  }
}
