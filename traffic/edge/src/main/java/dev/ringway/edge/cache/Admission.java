package dev.ringway.edge.cache;

import static io.netty.handler.codec.http.HttpHeaderNames.AGE;
import static io.netty.handler.codec.http.HttpHeaderNames.CONTENT_TYPE;
import static io.netty.handler.codec.http.HttpHeaderNames.DATE;
import static io.netty.handler.codec.http.HttpHeaderNames.ETAG;
import static io.netty.handler.codec.http.HttpHeaderNames.EXPIRES;
import static io.netty.handler.codec.http.HttpHeaderNames.LAST_MODIFIED;
import static io.netty.handler.codec.http.HttpHeaderNames.PRAGMA;
import static io.netty.handler.codec.http.HttpHeaderNames.SET_COOKIE;
import static io.netty.handler.codec.http.HttpHeaderNames.SET_COOKIE2;
import static io.netty.handler.codec.http.HttpHeaderNames.TRAILER;

import io.netty.handler.codec.http.HttpHeaderValues;
import io.netty.handler.codec.http.HttpHeaders;
import io.netty.util.AsciiString;
import java.util.List;
import java.util.Set;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Decides whether a response may be stored, and for how long it is fresh (RFC 9111, 3 and 4.2). */
final class Admission {
  private static final Set<Integer> GUESSABLE =
      Set.of(200, 203, 204, 300, 301, 308, 404, 405, 410, 414, 501);
  private static final Set<Integer> ALSO_UNDERSTOOD =
      Set.of(201, 202, 302, 303, 307, 400, 403, 451, 500, 502, 503, 504);

  /** These answer something in one request, or one client's conduct, and not the URL. */
  private static final Set<Integer> NEVER_STORED =
      Set.of(205, 206, 304, 401, 407, 408, 412, 413, 416, 417, 421, 428, 429, 431, 511);

  private static final Pattern LIKE_CREDENTIALS =
      Pattern.compile("api|auth|email|jwt|key|password|secret|session|token|user(?!-agent)");

  private static final int GUESS_DIVISOR = 10;

  private Admission() {}

  /** Null if the response is not to be stored. */
  static @Nullable Freshness judge(
      Question question, int status, HttpHeaders headers, Directives directives, long now) {
    if (isForbidden(status, directives) || isUnfit(headers, directives)) {
      return null;
    }
    boolean isPublic = isPublic(directives);
    if (question.isPersonal() && !isPublic) {
      return null;
    }
    long date = HttpDates.parse(headers.get(DATE));
    date = date == HttpDates.INVALID ? now : date;
    int lifetime = statedLifetime(headers, directives, date);
    boolean guessed = lifetime == Directives.ABSENT;
    if (guessed) {
      if (!GUESSABLE.contains(status) && !directives.has("public")) {
        return null;
      }
      if (!isPublic && mayNameAUser(question.request().headers())) {
        return null;
      }
      lifetime = guessLifetime(question, headers, date);
    }
    boolean noCache = directives.hasWithoutArgument("no-cache");
    boolean neverStale =
        noCache || directives.has("must-revalidate") || directives.has("proxy-revalidate");
    boolean lenient = !neverStale && lifetime > 0 && !directives.has("s-maxage");
    boolean hasValidator = headers.contains(ETAG) || headers.contains(LAST_MODIFIED);
    Freshness freshness =
        new Freshness(
            bornAt(headers, date, question.askedAt(), now),
            noCache ? 0 : lifetime,
            neverStale ? 0 : Math.max(0, directives.seconds("stale-while-revalidate")),
            neverStale ? 0 : Math.max(0, directives.seconds("stale-if-error")),
            (isPublic ? Freshness.PUBLIC : 0)
                | (guessed ? Freshness.GUESSED : 0)
                | (lenient ? 0 : Freshness.NO_LENIENCY)
                | (directives.has("immutable") ? Freshness.IMMUTABLE : 0)
                | (hasValidator ? Freshness.HAS_VALIDATOR : 0));
    long uselessAt = freshness.uselessAt(question.policy().staleIfUnreachable().toSeconds());
    boolean everUseful = uselessAt > Math.max(freshness.bornAt(), question.askedAt());
    return hasValidator || everUseful ? freshness : null;
  }

  /**
   * A lifetime for shared caches invites sharing, but one of zero is a way to say "do not cache".
   */
  private static boolean isPublic(Directives directives) {
    boolean byMaxAge = directives.isTargeted() && !directives.has("s-maxage");
    return directives.has("public")
        || (directives.seconds(byMaxAge ? "max-age" : "s-maxage") > 0
            && !directives.hasWithoutArgument("no-cache"));
  }

  /**
   * No list has every header that carries credentials, so a likely name is enough to stop a guess.
   */
  private static boolean mayNameAUser(HttpHeaders request) {
    return request.names().stream()
        .map(Traits::asFrameworksRead)
        .anyMatch(name -> !name.startsWith("sec-") && LIKE_CREDENTIALS.matcher(name).find());
  }

  private static boolean isForbidden(int status, Directives directives) {
    if (status < 200 || NEVER_STORED.contains(status) || directives.hasWithoutArgument("private")) {
      return true;
    }
    return directives.has("must-understand")
        ? !GUESSABLE.contains(status) && !ALSO_UNDERSTOOD.contains(status)
        : directives.has("no-store");
  }

  private static boolean isUnfit(HttpHeaders headers, Directives directives) {
    return setsCookie(headers, SET_COOKIE, directives)
        || setsCookie(headers, SET_COOKIE2, directives)
        || headers.contains(TRAILER)
        || headers.get(CONTENT_TYPE, "").startsWith("text/event-stream")
        || !Vary.of(headers).canMatch();
  }

  private static boolean setsCookie(HttpHeaders headers, AsciiString field, Directives directives) {
    return headers.contains(field) && !directives.withheldFields().contains(field.toString());
  }

  private static int statedLifetime(HttpHeaders headers, Directives directives, long date) {
    int stated = directives.seconds(directives.has("s-maxage") ? "s-maxage" : "max-age");
    if (stated != Directives.ABSENT || directives.isTargeted() || !headers.contains(EXPIRES)) {
      return stated;
    }
    long expires = HttpDates.parse(headers.get(EXPIRES));
    return expires <= date ? 0 : (int) Math.min(Integer.MAX_VALUE, (expires - date) / 1000);
  }

  /** A query or a {@code Pragma} is a sign of a page that was computed, and so gets no guess. */
  private static int guessLifetime(Question question, HttpHeaders headers, long date) {
    long modified = HttpDates.parse(headers.get(LAST_MODIFIED));
    if (modified == HttpDates.INVALID
        || question.request().target().contains("?")
        || headers.containsValue(PRAGMA, HttpHeaderValues.NO_CACHE, true)) {
      return 0;
    }
    long unchangedFor = Math.max(0, date - modified) / 1000;
    return (int)
        Math.min(unchangedFor / GUESS_DIVISOR, question.policy().maxHeuristic().toSeconds());
  }

  /** A date is cut off at the second, so it proves no more age than that second's end does. */
  private static long bornAt(HttpHeaders headers, long date, long askedAt, long now) {
    List<String> ages = FieldLists.members(headers, AGE);
    long age = ages.isEmpty() ? 0 : Math.max(0, FieldLists.number(ages.get(0), 1L << 31));
    return Math.min(Math.min(askedAt, now) - 1000 * age, date + 999);
  }
}
