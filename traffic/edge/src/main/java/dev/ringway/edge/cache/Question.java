package dev.ringway.edge.cache;

import static io.netty.handler.codec.http.HttpHeaderNames.COOKIE;

import dev.ringway.edge.http.Request;
import io.netty.handler.codec.http.HttpHeaders;
import io.netty.handler.codec.http.HttpMethod;

/**
 * A GET or HEAD as the cache sees it at one moment.
 *
 * @param traits see {@link Traits}
 * @param ticket taken before the cache was looked at, so that no later purge is missed
 */
record Question(
    Request request,
    CachePolicy policy,
    Key url,
    int traits,
    Directives directives,
    String steering,
    long askedAt,
    Purges.Ticket ticket) {

  boolean has(int trait) {
    return (traits & trait) != 0;
  }

  boolean isPersonal() {
    return has(Traits.HAS_COOKIE | Traits.HAS_CREDENTIALS);
  }

  boolean isHead() {
    return request.method().equals(HttpMethod.HEAD);
  }

  /** Whether a response that others were given can also be right for this user. */
  boolean mayShare(Freshness stored) {
    return stored.is(Freshness.PUBLIC)
        || !has(Traits.HAS_CREDENTIALS | (stored.is(Freshness.GUESSED) ? Traits.HAS_COOKIE : 0));
  }

  /** Whether it can be answered with this response, without a word from the origin. */
  boolean accepts(Freshness stored) {
    if (!has(Traits.HAS_DIRECTIVES)) {
      return stored.isServable(askedAt);
    }
    if (directives.has("no-cache")) {
      return false;
    }
    int maxAge = directives.seconds("max-age");
    boolean cannotHaveChanged = stored.is(Freshness.IMMUTABLE) && stored.isFresh(askedAt);
    if (maxAge != Directives.ABSENT && stored.age(askedAt) >= maxAge && !cannotHaveChanged) {
      return false;
    }
    if (directives.has("min-fresh")) {
      return stored.remaining(askedAt) > directives.seconds("min-fresh");
    }
    int maxStale =
        directives.hasWithoutArgument("max-stale")
            ? Integer.MAX_VALUE
            : directives.seconds("max-stale");
    return stored.isServable(askedAt) || stored.tolerates(maxStale, askedAt);
  }

  /** Whether only a fetch that begins after it will do. */
  boolean wantsOwnFetch() {
    return directives.has("no-cache") || directives.seconds("max-age") == 0;
  }

  /**
   * Whether a stale response may stand in for an origin that answered with an error, or not at all.
   */
  boolean settlesFor(Freshness stale, boolean unreachable, long now) {
    long leniency = unreachable ? policy.staleIfUnreachable().toSeconds() : 0;
    return !directives.has("no-cache")
        && (stale.coversError(now)
            || stale.tolerates(Math.max(leniency, directives.seconds("stale-if-error")), now));
  }

  /** The same as from a stranger, if cookies are what makes it personal. */
  Question withoutCookies() {
    if (!has(Traits.HAS_COOKIE)) {
      return this;
    }
    HttpHeaders headers = request.headers().copy().remove(COOKIE);
    int rest = traits & ~Traits.HAS_COOKIE;
    return new Question(
        request.as(request.method(), headers),
        policy,
        url,
        rest,
        directives,
        steering,
        askedAt,
        ticket);
  }
}
