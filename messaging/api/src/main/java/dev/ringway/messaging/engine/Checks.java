package dev.ringway.messaging.engine;

import dev.ringway.messaging.spi.Destination;
import java.time.Duration;
import java.util.regex.Pattern;

/** Checks of names and settings, with errors that say what is allowed. */
public final class Checks {
  private static final Duration LONGEST = Duration.ofDays(365);
  private static final Pattern NAME = Pattern.compile("[A-Za-z0-9_-]{1,100}");

  private Checks() {}

  public static Duration positive(String setting, Duration value) {
    if (value.isNegative() || value.isZero() || value.compareTo(LONGEST) > 0) {
      throw new IllegalArgumentException(
          "%s is %s; use more than zero and at most 365 days".formatted(setting, value));
    }
    return value;
  }

  public static int between(String setting, int value, int least, int most) {
    if (value < least || value > most) {
      throw new IllegalArgumentException(
          "%s is %s; use %s to %s".formatted(setting, value, least, most));
    }
    return value;
  }

  static String name(String name) {
    if (!isName(name)) {
      throw new IllegalArgumentException(
          "'%s' is not a valid name; use 1 to 100 ASCII letters, digits, hyphens and underscores"
              .formatted(Causes.oneLine(name)));
    }
    return name;
  }

  static boolean isName(String name) {
    return NAME.matcher(name).matches();
  }

  /** Reads a queue's name or {@code TOPIC/SUBSCRIPTION}. */
  static Destination source(String name) {
    int slash = name.indexOf('/');
    return slash < 0
        ? Destination.queue(name(name))
        : Destination.subscription(name(name.substring(0, slash)), name(name.substring(slash + 1)));
  }
}
