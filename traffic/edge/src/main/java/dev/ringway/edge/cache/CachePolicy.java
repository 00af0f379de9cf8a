package dev.ringway.edge.cache;

import io.netty.handler.codec.http.HttpHeaderValidationUtil;
import java.time.Duration;
import java.util.List;
import java.util.regex.Pattern;

/**
 * How one route uses the cache.
 *
 * @param name what the cache calls itself in {@code Cache-Status}
 * @param personalHeaders the request headers that tell who is asking, besides {@code
 *     Authorization}, which always does
 * @param maxHeuristic the longest lifetime that is guessed from {@code Last-Modified}
 * @param staleIfUnreachable how long past its life a response may stand in for an origin that does
 *     not answer
 * @param maxWait how long a request waits for the head of another's fetch
 * @param obeysClients whether a request's {@code Cache-Control} counts
 */
public record CachePolicy(
    String name,
    List<String> personalHeaders,
    Duration maxHeuristic,
    Duration staleIfUnreachable,
    Duration maxWait,
    boolean obeysClients) {

  private static final Pattern NAME = Pattern.compile("[A-Za-z][\\w.:/-]{0,63}");
  private static final Duration LONGEST = Duration.ofDays(365);

  public static final CachePolicy DEFAULTS =
      new CachePolicy(
          "ringway",
          List.of(
              "Cookie", "X-Api-Key", "Api-Key", "X-Auth-Token", "X-Access-Token", "Private-Token"),
          Duration.ofMinutes(10),
          Duration.ofMinutes(10),
          Duration.ofSeconds(10),
          true);

  public CachePolicy {
    if (!NAME.matcher(name).matches()) {
      throw new IllegalArgumentException(
          "the cache's name is '%s'; use a letter, then up to 63 letters, digits or _ . : / -"
              .formatted(name));
    }
    personalHeaders = List.copyOf(personalHeaders);
    for (String header : personalHeaders) {
      if (header.isEmpty() || HttpHeaderValidationUtil.validateToken(header) >= 0) {
        throw new IllegalArgumentException(
            "'%s' is not the name of a header; use one such as X-Api-Key".formatted(header));
      }
    }
    check("the longest guessed lifetime", maxHeuristic);
    check("the time for which a stale response may stand in", staleIfUnreachable);
    check("the longest wait for another's fetch", maxWait);
  }

  private static void check(String what, Duration span) {
    if (span.isNegative() || span.compareTo(LONGEST) > 0) {
      throw new IllegalArgumentException(
          "%s is %d s; use 0 to 365 days".formatted(what, span.toSeconds()));
    }
  }

  public CachePolicy withName(String name) {
    return new CachePolicy(
        name, personalHeaders, maxHeuristic, staleIfUnreachable, maxWait, obeysClients);
  }

  public CachePolicy withPersonalHeaders(List<String> personalHeaders) {
    return new CachePolicy(
        name, personalHeaders, maxHeuristic, staleIfUnreachable, maxWait, obeysClients);
  }

  public CachePolicy withMaxHeuristic(Duration maxHeuristic) {
    return new CachePolicy(
        name, personalHeaders, maxHeuristic, staleIfUnreachable, maxWait, obeysClients);
  }

  public CachePolicy withStaleIfUnreachable(Duration staleIfUnreachable) {
    return new CachePolicy(
        name, personalHeaders, maxHeuristic, staleIfUnreachable, maxWait, obeysClients);
  }

  public CachePolicy withMaxWait(Duration maxWait) {
    return new CachePolicy(
        name, personalHeaders, maxHeuristic, staleIfUnreachable, maxWait, obeysClients);
  }

  public CachePolicy withObeysClients(boolean obeysClients) {
    return new CachePolicy(
        name, personalHeaders, maxHeuristic, staleIfUnreachable, maxWait, obeysClients);
  }
}
