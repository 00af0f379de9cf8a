package dev.ringway.edge.cache;

import static io.netty.handler.codec.http.HttpHeaderNames.CONTENT_LENGTH;
import static io.netty.handler.codec.http.HttpHeaderNames.DATE;
import static io.netty.handler.codec.http.HttpHeaderNames.IF_RANGE;
import static io.netty.handler.codec.http.HttpHeaderNames.RANGE;

import dev.ringway.edge.http.Failure;
import dev.ringway.edge.http.Flow;
import dev.ringway.edge.http.ResponseSink;
import io.netty.buffer.ByteBuf;
import io.netty.handler.codec.http.HttpHeaders;
import io.netty.handler.codec.http.HttpMethod;
import io.netty.handler.codec.http.HttpResponseStatus;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * One request to the origin. Its head decides what becomes of the stored response, of the request
 * that leads it and of those that wait. A fetch that others may wait for outlives its leader, and
 * always ends with an {@link Outcome}. Confined to the leader's loop.
 */
final class Fetch implements ResponseSink {
  /** The request that was sent, while its client is there. */
  record Leader(Visit visit, Reply reply) {}

  private static final Set<Integer> ERRORS = Set.of(500, 502, 503, 504);

  private final CacheLayer layer;
  private final HttpCache cache;
  private final Question question;
  private final Aftermath aftermath;
  private final Entries.@Nullable Stored stale;

  /** Whether it asks for the whole response, whatever part of it the leader wants. */
  private final boolean forAll;

  private @Nullable Meeting meeting;
  private @Nullable Leader leader;
  private Flow source = Flow.NONE;
  private @Nullable Fill fill;
  private @Nullable ResponseSink passingTo;
  private boolean over;

  Fetch(
      CacheLayer layer,
      Question question,
      Entries.@Nullable Stored stale,
      @Nullable Meeting meeting,
      @Nullable Leader leader) {
    this.layer = layer;
    this.question = question;
    this.stale = stale;
    this.meeting = meeting;
    this.leader = leader;
    cache = layer.cache;
    forAll = meeting != null;
    aftermath = new Aftermath(cache, question, stale, forAll);
  }

  /** Refreshes a stale response in the background, unless that is being done. */
  static void refresh(
      CacheLayer layer, Question served, Entries.Stored stale, Meeting.Subject subject) {
    Question question = stale.freshness().is(Freshness.PUBLIC) ? served : served.anonymous();
    Meeting meeting = new Meeting(subject, question.ticket());
    if (layer.cache.meetings.putIfAbsent(subject, meeting) == null) {
      new Fetch(layer, question, stale, meeting, null).start();
    }
  }

  void start() {
    HttpHeaders headers = question.request().headers().copy();
    if (forAll) {
      Validation.removeConditions(headers.remove(RANGE).remove(IF_RANGE));
    }
    if (stale != null && isValidating()) {
      Validation.askAbout(stale.entry().headers(), headers);
    }
    try {
      layer.origin.handle(
          question.request().as(isHead() ? HttpMethod.HEAD : HttpMethod.GET, headers), this);
    } catch (RuntimeException bug) {
      // The leader's connection reports it. Those who wait must not be left behind.
      leader = null;
      abort(Failure.Kind.INTERNAL.because(bug.toString()));
      throw bug;
    }
  }

  private boolean isValidating() {
    return stale != null && stale.freshness().is(Freshness.HAS_VALIDATOR);
  }

  private boolean isHead() {
    return question.isHead() && !forAll;
  }

  Flow source() {
    return source;
  }

  void leaderLeft() {
    leader = null;
    if (!forAll && fill == null && !over) {
      giveUp(Outcome.ABANDONED);
    }
  }

  @Override
  public void attach(Flow flow) {
    source = flow;
    if (passingTo != null) {
      passingTo.attach(flow);
    } else if (over) {
      flow.cancel();
    }
  }

  @Override
  public void interim(HttpResponseStatus status, HttpHeaders headers) {
    if (leader != null && !over) {
      leader.reply.client.interim(status, headers);
    }
  }

  @Override
  public void head(HttpResponseStatus status, HttpHeaders headers) {
    if (over) {
      return;
    }
    if (!headers.contains(DATE)) {
      headers.set(DATE, HttpDates.format(cache.now()));
    }
    boolean error = ERRORS.contains(status.code());
    if (stale != null && confirms(stale.entry(), status.code(), headers)) {
      revalidated(stale, status.code(), headers);
    } else if (error && stale != null && stale.freshness().coversError(cache.now())) {
      refuse(Outcome.ORIGIN_ERROR, status, headers);
    } else {
      admit(status, headers, error ? Outcome.ORIGIN_ERROR : Outcome.NOT_STORABLE);
    }
  }

  private boolean confirms(Entry entry, int status, HttpHeaders headers) {
    return status == 304
        ? isValidating()
        : isHead() && status == 200 && Validation.describes(entry.headers(), headers);
  }

  private void revalidated(Entries.Stored old, int originStatus, HttpHeaders answer) {
    HttpHeaders stored = old.entry().headers();
    Content content = Validation.confirms(stored, answer) ? cache.entries.open(old) : null;
    if (content == null) {
      cache.entries.remove(old);
      finish(Outcome.NOTHING_TO_CONFIRM);
      if (leader != null) {
        leader.visit.retry(false);
      }
      return;
    }
    HttpHeaders merged = Validation.updated(stored, answer);
    Label label = old.entry().label;
    Entry entry =
        Entry.admit(
            question, old.entry().status(), merged, label.bodyId(), label.bodyBytes(), cache.now());
    if (entry == null) {
      aftermath.ofRefusal(old.entry().status().code());
      finish(Outcome.NOT_STORABLE);
    } else {
      boolean kept = cache.entries.put(question, entry, content);
      share(Offer.of(question, entry, content, true));
      finish(kept ? Outcome.REVALIDATED : Outcome.PURGED);
    }
    if (leader != null) {
      leader.reply.confirmed(old.entry(), merged, content, originStatus);
    }
  }

  private void admit(HttpResponseStatus status, HttpHeaders headers, Outcome ifRefused) {
    long announced = FieldLists.number(headers.get(CONTENT_LENGTH, ""), Portion.UNKNOWN - 1);
    long length = status.code() == 204 ? 0 : announced < 0 ? Portion.UNKNOWN : announced;
    Entry entry =
        isHead()
            ? null
            : Entry.admit(question, status, headers, cache.shelf.newId(), length, cache.now());
    if (entry == null) {
      refuse(ifRefused, status, headers);
    } else if (length != Portion.UNKNOWN && length > cache.limits.maxObjectBytes()) {
      refuse(Outcome.TOO_LARGE, status, headers);
    } else if (!cache.buffers.tryAcquire(Fill.bufferBytes(length))) {
      refuse(Outcome.NO_ROOM, status, headers);
    } else {
      Offer offer =
          Offer.of(question, entry, Content.toBeWritten(cache.shelf, entry.label.bodyId()), false);
      fill = new Fill(cache, this, offer);
      share(offer);
      if (leader != null) {
        leader.reply.fetched(offer, headers);
      }
    }
  }

  private void share(Offer offer) {
    if (!aftermath.ofAdmission(offer.entry())) {
      dismiss(Outcome.NOT_STORABLE);
    } else if (meeting != null) {
      meeting.share(offer);
    } else {
      // Nobody waited, but latecomers may read along.
      meeting =
          new Meeting(new Meeting.Subject(question.url(), question.steering()), question.ticket());
      meeting.share(offer);
      cache.meetings.putIfAbsent(meeting.subject, meeting);
    }
  }

  /** The response is for the leader alone. */
  private void refuse(Outcome outcome, HttpResponseStatus status, HttpHeaders headers) {
    aftermath.ofRefusal(status.code());
    finish(outcome);
    HttpHeaders asked = question.request().headers();
    boolean unconditional = forAll || isValidating();
    if (leader == null || (outcome == Outcome.ORIGIN_ERROR && leader.visit.standIn(outcome))) {
      source.cancel();
    } else if (unconditional && Portion.isNotModified(question.request(), status, headers)) {
      source.cancel();
      leader.reply.notModified(status, headers, outcome);
    } else if (forAll && status.code() == 200 && asked.contains(RANGE)) {
      source.cancel();
      leader.visit.retry(true);
    } else {
      Reply reply = leader.reply;
      passingTo = reply.client;
      passingTo.attach(source);
      reply.passed(status, headers, outcome);
    }
  }

  void outgrewTheCache() {
    aftermath.ofRefusal(200);
    dismiss(Outcome.TOO_LARGE);
  }

  @Override
  public void chunk(ByteBuf bytes) {
    if (passingTo != null) {
      passingTo.chunk(bytes);
      return;
    }
    if (fill != null && !over) {
      fill.take(bytes);
    }
    bytes.release();
  }

  @Override
  public void end(HttpHeaders trailers) {
    if (passingTo != null) {
      passingTo.end(trailers);
    } else if (fill != null && !over) {
      fill.end();
    }
  }

  @Override
  public void abort(Failure failure) {
    if (passingTo != null) {
      passingTo.abort(failure);
    } else if (fill != null && !over) {
      fill.breakOff(Outcome.CUT_OFF, failure);
    } else if (!over) {
      finish(Outcome.UNREACHABLE);
      if (leader != null && !leader.visit.standIn(Outcome.UNREACHABLE)) {
        leader.reply.failed(failure);
      }
    }
  }

  private void giveUp(Outcome outcome) {
    finish(outcome);
    source.cancel();
  }

  void finish(Outcome outcome) {
    over = true;
    cache.tally.count(outcome);
    dismiss(outcome);
  }

  private void dismiss(Outcome outcome) {
    if (meeting != null) {
      cache.meetings.remove(meeting.subject, meeting);
      meeting.dismiss(outcome);
    }
  }
}
