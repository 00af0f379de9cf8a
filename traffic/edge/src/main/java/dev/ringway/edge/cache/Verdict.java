package dev.ringway.edge.cache;

import io.netty.handler.codec.http.HttpHeaders;
import io.netty.handler.codec.http.HttpResponseStatus;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** What the head of an origin's answer amounts to. */
sealed interface Verdict {
  /** The body is to be stored. The heap for that has been reserved. */
  record Fresh(Offer offer) implements Verdict {}

  /**
   * The stored response holds.
   *
   * @param headers the stored ones, brought up to date
   * @param renewed null if the new headers forbid storing it
   */
  record Confirmed(Entry old, HttpHeaders headers, Content content, @Nullable Entry renewed)
      implements Verdict {}

  /** Nothing is stored. */
  record Refused(Outcome outcome) implements Verdict {
    private static final Set<Integer> ERRORS = Set.of(500, 502, 503, 504);

    static Refused unstorable(HttpResponseStatus status) {
      return new Refused(
          ERRORS.contains(status.code()) ? Outcome.ORIGIN_ERROR : Outcome.NOT_STORABLE);
    }
  }

  static Verdict on(
      HttpCache cache,
      Question question,
      Entries.@Nullable Stored stale,
      boolean toHead,
      HttpResponseStatus status,
      HttpHeaders headers) {
    Refused unstorable = Refused.unstorable(status);
    if (stale != null) {
      boolean confirms =
          status.code() == 304
              ? stale.freshness().is(Freshness.HAS_VALIDATOR)
              : toHead
                  && status.code() == 200
                  && Validation.describes(stale.entry().headers(), headers);
      if (confirms) {
        return onConfirmation(cache, question, stale, headers);
      }
      if (unstorable.outcome == Outcome.ORIGIN_ERROR
          && stale.freshness().coversError(cache.now())) {
        return unstorable;
      }
    }
    long length = status.code() == 204 ? 0 : Portion.announcedLength(headers);
    Entry entry =
        toHead
            ? null
            : Entry.admit(question, status, headers, cache.shelf.newId(), length, cache.now());
    if (entry == null) {
      return unstorable;
    } else if (length != Portion.UNKNOWN && length > cache.limits.maxObjectBytes()) {
      return new Refused(Outcome.TOO_LARGE);
    } else if (!cache.buffers.tryAcquire(Fill.bufferBytes(length))) {
      return new Refused(Outcome.NO_ROOM);
    }
    return new Fresh(
        Offer.of(question, entry, Content.toBeWritten(cache.shelf, entry.label.bodyId()), false));
  }

  private static Verdict onConfirmation(
      HttpCache cache, Question question, Entries.Stored stale, HttpHeaders answer) {
    Entry old = stale.entry();
    HttpHeaders stored = old.headers();
    Content content = Validation.confirms(stored, answer) ? cache.entries.open(stale) : null;
    if (content == null) {
      cache.entries.remove(stale);
      return new Refused(Outcome.NOTHING_TO_CONFIRM);
    }
    HttpHeaders merged = Validation.updated(stored, answer);
    Entry renewed =
        Entry.admit(
            question, old.status(), merged, old.label.bodyId(), old.label.bodyBytes(), cache.now());
    return new Confirmed(old, merged, content, renewed);
  }
}
