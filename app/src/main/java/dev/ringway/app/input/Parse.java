package dev.ringway.app.input;

import java.math.BigDecimal;
import java.math.RoundingMode;
import java.time.Duration;
import java.util.EnumSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Reads settings from text. Each method throws {@link IllegalArgumentException} with the fix. */
public final class Parse {
  private static final Pattern SIZE =
      Pattern.compile("(\\d{1,15}(?:\\.\\d{1,6})?)\\s*(?:([kmgt])i?)?b?");
  private static final Pattern DURATION = Pattern.compile("(\\d{1,9}(?:\\.\\d{1,6})?)\\s*([a-z]+)");
  private static final String SIZE_UNITS = "kmgt";
  private static final long LARGEST_SIZE = 1L << 50;
  private static final Duration LONGEST_TIME = Duration.ofDays(7);
  private static final Map<String, Long> MILLIS_PER_UNIT =
      Map.of("ms", 1L, "s", 1_000L, "sec", 1_000L, "m", 60_000L, "min", 60_000L, "h", 3_600_000L);

  private Parse() {}

  public static int number(String text, int least, int most) {
    if (!text.matches("-?\\d{1,18}")
        || Long.parseLong(text) < least
        || Long.parseLong(text) > most) {
      String range =
          most == Integer.MAX_VALUE ? "of " + least + " or more" : "from " + least + " to " + most;
      throw new IllegalArgumentException(
          "'%s' is not allowed; use a whole number %s".formatted(text, range));
    }
    return Integer.parseInt(text);
  }

  public static int port(String text) {
    if (!text.matches("[1-9]\\d{0,4}") || Integer.parseInt(text) > 65535) {
      throw new IllegalArgumentException("'%s' is not a port; use 1 to 65535".formatted(text));
    }
    return Integer.parseInt(text);
  }

  public static boolean bool(String text) {
    return switch (text.toLowerCase(Locale.ROOT)) {
      case "true", "yes", "on" -> true;
      case "false", "no", "off" -> false;
      default ->
          throw new IllegalArgumentException(
              "'%s' is not allowed; use true or false".formatted(text));
    };
  }

  /** Reads bytes. Every unit is a power of 1024, however it is spelled: 1g, 1GB or 1GiB. */
  public static long size(String text) {
    Matcher size = SIZE.matcher(text.toLowerCase(Locale.ROOT));
    if (!size.matches()) {
      throw new IllegalArgumentException(
          "'%s' is not a size; write it like 512k, 256m or 2g".formatted(text));
    }
    int power = size.group(2) == null ? 0 : SIZE_UNITS.indexOf(size.group(2)) + 1;
    BigDecimal bytes = new BigDecimal(size.group(1)).multiply(BigDecimal.valueOf(1024).pow(power));
    if (bytes.compareTo(BigDecimal.valueOf(LARGEST_SIZE)) > 0) {
      throw new IllegalArgumentException("'%s' is too large; check its unit".formatted(text));
    }
    return bytes.longValue();
  }

  /** Reads a size that fits an int. */
  public static int smallSize(String text) {
    long bytes = size(text);
    if (bytes > Integer.MAX_VALUE) {
      throw new IllegalArgumentException("'%s' is too large; use less than 2g".formatted(text));
    }
    return (int) bytes;
  }

  /** Reads a positive time. A bare number is refused: some programs mean seconds, others millis. */
  public static Duration duration(String text) {
    Matcher time = DURATION.matcher(text.toLowerCase(Locale.ROOT));
    Long unit = time.matches() ? MILLIS_PER_UNIT.get(time.group(2)) : null;
    if (unit == null || new BigDecimal(time.group(1)).signum() == 0) {
      throw new IllegalArgumentException(
          "'%s' is not a time above zero with a unit; write it like 400ms, 2s or 1m"
              .formatted(text));
    }
    BigDecimal millis = new BigDecimal(time.group(1)).multiply(BigDecimal.valueOf(unit));
    return Duration.ofMillis(millis.setScale(0, RoundingMode.UP).longValue());
  }

  /** Reads a positive time of up to a week. */
  public static Duration boundedDuration(String text) {
    Duration time = duration(text);
    if (time.compareTo(LONGEST_TIME) > 0) {
      throw new IllegalArgumentException("'%s' is too long; use at most 168h".formatted(text));
    }
    return time;
  }

  /** Reads a time that may be 0, with or without a unit. */
  public static Duration durationOrZero(String text) {
    return text.matches("(?i)0\\s*(ms|s|m|h)?") ? Duration.ZERO : duration(text);
  }

  public static <E extends Enum<E>> E choice(String text, Class<E> type) {
    return choice(text, EnumSet.allOf(type));
  }

  public static <E extends Enum<E>> E choice(String text, Set<E> choices) {
    for (E choice : choices) {
      if (Spelling.normalize(choice.name()).equals(Spelling.normalize(text))) {
        return choice;
      }
    }
    List<String> names = choices.stream().map(choice -> Spelling.normalize(choice.name())).toList();
    throw new IllegalArgumentException(
        "'%s' is unknown; %s".formatted(text, Spelling.suggest(text, names)));
  }
}
