package dev.ringway.edge.cache;

import dev.ringway.edge.http.Flow;
import dev.ringway.edge.http.ResponseSink;
import dev.ringway.transport.Loop;
import io.netty.handler.codec.http.HttpResponseStatus;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * One GET or HEAD that was not a plain hit, until it is answered: from the store, from another's
 * fetch, or by a fetch of its own. Confined to its loop.
 */
final class Visit implements Flow {
  /** After so many fetches in vain, a request stops counting on the store and on others. */
  private static final int PATIENT_ROUNDS = 3;

  final Reply reply;

  private final CacheLayer layer;
  private final HttpCache cache;

  private Question question;
  private Entries.@Nullable Stored stale;
  private Vary expectedVary = Vary.NOTHING;
  private @Nullable Meeting waitingAt;
  private @Nullable Fetch leading;
  private int rounds;
  private boolean alone;

  Visit(CacheLayer layer, Question question, ResponseSink client) {
    this.layer = layer;
    this.question = question;
    cache = layer.cache;
    reply = new Reply(layer, question.request(), client);
  }

  Loop loop() {
    return question.request().loop();
  }

  void start() {
    reply.client.attach(this);
    look();
  }

  /** Starts over, as if the request had just come. */
  void retry(boolean onItsOwn) {
    rounds++;
    alone |= onItsOwn || rounds >= PATIENT_ROUNDS;
    leading = null;
    question = layer.ask(question.request(), question.traits());
    look();
  }

  private void look() {
    if (reply.isCancelled()) {
      return;
    }
    Entries.Lookup lookup = cache.entries.find(question);
    expectedVary = Objects.requireNonNullElse(lookup.vary(), expectedVary);
    Entries.Stored stored = lookup.stored();
    if (stored != null && question.accepts(stored.freshness())) {
      if (answerFrom(stored)) {
        return;
      }
      stored = null;
    }
    stale = rounds > PATIENT_ROUNDS ? null : stored;
    reply.forwardedFor(whyForwarded(lookup));
    if (question.directives().has("only-if-cached")) {
      reply.refuse(HttpResponseStatus.GATEWAY_TIMEOUT, "the cache has no response that fits");
    } else {
      meetOrFetch(lookup);
    }
  }

  private boolean answerFrom(Entries.Stored stored) {
    if (!reply.hit(stored)) {
      return false;
    }
    Freshness freshness = stored.freshness();
    if (!freshness.isFresh(question.askedAt()) && freshness.isServable(question.askedAt())) {
      refreshInBackground(stored);
    }
    return true;
  }

  private void refreshInBackground(Entries.Stored stored) {
    Meeting meeting = new Meeting(subject(), question.ticket());
    if (cache.meetings.putIfAbsent(meeting.subject, meeting) == null) {
      Question forAll =
          stored.freshness().is(Freshness.PUBLIC) ? question : question.withoutCookies();
      new Fetch(cache, forAll, stored, meeting, null).sendTo(layer.origin);
    }
  }

  private String whyForwarded(Entries.Lookup lookup) {
    if (stale != null) {
      return stale.freshness().isFresh(question.askedAt()) ? "request" : "stale";
    }
    return lookup.vary() == null ? "uri-miss" : "vary-miss";
  }

  private void meetOrFetch(Entries.Lookup lookup) {
    boolean sociable =
        !alone
            && !question.isHead()
            && !question.wantsOwnFetch()
            && !cache.unshared.contains(question.url(), question.askedAt());
    if (!sociable) {
      lead(null);
    } else if (!question.isPersonal()
        || (stale != null && stale.freshness().is(Freshness.PUBLIC))) {
      meet(lookup);
    } else {
      // It waits for nobody, but may read along with a public response that is under way.
      Meeting meeting = cache.meetings.get(subject());
      if (meeting == null || !readAlong(meeting.offer())) {
        lead(null);
      }
    }
  }

  private void meet(Entries.Lookup seen) {
    Meeting own = new Meeting(subject(), question.ticket());
    Meeting other = cache.meetings.putIfAbsent(own.subject, own);
    if (other == null) {
      if (cache.entries.find(question).holdsSameAs(seen)) {
        lead(own);
      } else {
        // A fetch ended between the look at the store and the look at the meetings.
        cache.meetings.remove(own.subject, own);
        own.dismiss(Outcome.STORED);
        retry(false);
      }
      return;
    }
    switch (other.predates(question)
        ? Meeting.Reception.OVER
        : other.join(this, question.policy().maxWait())) {
      case WAITING -> waitingAt = other;
      case FULL ->
          reply.refuse(
              HttpResponseStatus.SERVICE_UNAVAILABLE, "too many requests wait for this URL");
      case OVER -> {
        Offer offer = other.offer();
        if (!readAlong(offer)) {
          if (offer == null || offer.selects(question)) {
            cache.meetings.remove(other.subject, other);
          }
          retry(false);
        }
      }
    }
  }

  private void lead(@Nullable Meeting meeting) {
    leading = new Fetch(cache, question, stale, meeting, this);
    leading.sendTo(layer.origin);
  }

  private boolean readAlong(@Nullable Offer offer) {
    if (offer == null) {
      return false;
    }
    expectedVary = offer.vary();
    if (!offer.suits(question, cache.purges)) {
      return false;
    }
    reply.collapsed(offer);
    return true;
  }

  void offered(Offer offer) {
    waitingAt = null;
    if (!reply.isCancelled() && !readAlong(offer)) {
      retry(false);
    }
  }

  void waitedTooLong() {
    waitingAt = null;
    retry(true);
  }

  /** The fetch has nothing to share. */
  void dismissed(Outcome outcome) {
    waitingAt = null;
    if (reply.isCancelled()) {
      return;
    }
    boolean failed = outcome == Outcome.UNREACHABLE || outcome == Outcome.ORIGIN_ERROR;
    if (!failed || !standIn(outcome)) {
      retry(outcome != Outcome.STORED && outcome != Outcome.NOTHING_TO_CONFIRM);
    }
  }

  /** Answers with the stale response, if that is allowed and no purge has come meanwhile. */
  boolean standIn(Outcome outcome) {
    Question now = layer.ask(question.request(), question.traits());
    Entries.Stored stored = stale == null ? null : cache.entries.find(now).stored();
    return stored != null
        && now.settlesFor(stored.freshness(), outcome == Outcome.UNREACHABLE, now.askedAt())
        && reply.standIn(stored, outcome);
  }

  private Meeting.Subject subject() {
    return new Meeting.Subject(question.url(), expectedVary.selector(question));
  }

  @Override
  public void pause() {}

  @Override
  public void resume() {}

  @Override
  public void cancel() {
    reply.cancel();
    if (waitingAt != null) {
      waitingAt.leave(this);
    }
    if (leading != null) {
      leading.leaderLeft();
    }
  }
}
