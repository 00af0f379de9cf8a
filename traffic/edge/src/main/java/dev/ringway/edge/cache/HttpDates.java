package dev.ringway.edge.cache;

import io.netty.handler.codec.DateFormatter;
import java.time.DateTimeException;
import java.time.Instant;
import java.time.LocalDateTime;
import java.time.Year;
import java.time.ZoneOffset;
import java.util.Date;
import java.util.List;
import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The three forms of an HTTP date. Netty's parser is the lenient one for cookies, and a cache must
 * take a malformed {@code Expires} as expired.
 */
public final class HttpDates {
  /** Earlier than every date. */
  static final long INVALID = Long.MIN_VALUE;

  private static final int LEAP_SECOND = 60;
  private static final List<String> MONTHS =
      List.of("jan", "feb", "mar", "apr", "may", "jun", "jul", "aug", "sep", "oct", "nov", "dec");
  private static final String WEEKDAY = "(?:mon|tue|wed|thu|fri|sat|sun)";
  private static final String LONG_WEEKDAY = "(?:mon|tues|wednes|thurs|fri|satur|sun)day";
  private static final String MONTH = "(?<month>[a-z]{3})";
  private static final String TIME = "(?<hour>\\d\\d):(?<minute>\\d\\d):(?<second>\\d\\d)";
  private static final List<Pattern> FORMS =
      Stream.of(
              WEEKDAY + ", (?<day>\\d\\d) " + MONTH + " (?<year>\\d{4}) " + TIME + " gmt",
              LONG_WEEKDAY + ", (?<day>\\d\\d)-" + MONTH + "-(?<year>\\d\\d) " + TIME + " gmt",
              WEEKDAY + " " + MONTH + " (?<day>[ \\d]\\d) " + TIME + " (?<year>\\d{4})")
          .map(Pattern::compile)
          .toList();

  private HttpDates() {}

  public static String format(long epochMillis) {
    return DateFormatter.format(Date.from(Instant.ofEpochMilli(epochMillis)));
  }

  /** In epoch milliseconds, or {@link #INVALID}. */
  static long parse(@Nullable String text) {
    if (text == null) {
      return INVALID;
    }
    String lowerCase = text.toLowerCase(Locale.ROOT);
    for (Pattern form : FORMS) {
      Matcher date = form.matcher(lowerCase);
      if (date.matches()) {
        return millisOf(date);
      }
    }
    return INVALID;
  }

  private static long millisOf(Matcher date) {
    int year = part(date, "year");
    if (date.group("year").length() == 2) {
      int latest = Year.now(ZoneOffset.UTC).getValue() + 50;
      year = latest - Math.floorMod(latest - year, 100);
    }
    int month = MONTHS.indexOf(date.group("month")) + 1;
    int second = part(date, "second");
    try {
      return LocalDateTime.of(
              year,
              month,
              part(date, "day"),
              part(date, "hour"),
              part(date, "minute"),
              second == LEAP_SECOND ? second - 1 : second)
          .toInstant(ZoneOffset.UTC)
          .toEpochMilli();
    } catch (DateTimeException noSuchDay) {
      return INVALID;
    }
  }

  private static int part(Matcher date, String name) {
    return Integer.parseInt(date.group(name).trim());
  }
}
