package dev.ringway.edge.cache;

import static io.netty.handler.codec.http.HttpHeaderNames.DATE;
import static io.netty.handler.codec.http.HttpHeaderNames.IF_RANGE;
import static io.netty.handler.codec.http.HttpHeaderNames.RANGE;

import dev.ringway.edge.http.Failure;
import dev.ringway.edge.http.Flow;
import dev.ringway.edge.http.Handler;
import dev.ringway.edge.http.Request;
import dev.ringway.edge.http.ResponseSink;
import io.netty.buffer.ByteBuf;
import io.netty.handler.codec.http.EmptyHttpHeaders;
import io.netty.handler.codec.http.HttpHeaders;
import io.netty.handler.codec.http.HttpMethod;
import io.netty.handler.codec.http.HttpResponseStatus;
import org.jspecify.annotations.Nullable;

/**
 * One request to the origin. A fetch that others wait for outlives the request that leads it, and
 * each ends with one {@link Outcome}. Confined to the leader's loop.
 */
final class Fetch implements ResponseSink {
  /** So much of a response that is not stored may be read and dropped to reach a range. */
  private static final long MAX_SKIPPED_BYTES = 1 << 20;

  private final HttpCache cache;
  private final Question question;
  private final Entries.@Nullable Stored stale;
  private final Others others;
  private final boolean isHead;
  private final boolean validates;

  /** Null in the background, and once its client has left. */
  private @Nullable Visit leader;

  private Flow source = Flow.NONE;
  private @Nullable Fill fill;
  private @Nullable ResponseSink passingTo;
  private boolean unframed;
  private boolean over;

  Fetch(
      HttpCache cache,
      Question question,
      Entries.@Nullable Stored stale,
      @Nullable Meeting meeting,
      @Nullable Visit leader) {
    this.cache = cache;
    this.question = question;
    this.stale = stale;
    this.leader = leader;
    others = new Others(cache, question, stale, meeting);
    isHead = question.isHead() && !others.mayWait();
    validates = stale != null && stale.freshness().is(Freshness.HAS_VALIDATOR);
  }

  void sendTo(Handler origin) {
    HttpHeaders headers = question.request().headers().copy();
    if (others.mayWait()) {
      Validation.removeConditions(headers.remove(RANGE).remove(IF_RANGE));
    }
    if (stale != null && validates) {
      Validation.askAbout(stale.entry().headers(), headers);
    }
    try {
      origin.handle(
          question.request().as(isHead ? HttpMethod.HEAD : HttpMethod.GET, headers), this);
    } catch (RuntimeException bug) {
      // The leader's connection reports it. Those who wait must not be left behind.
      leader = null;
      abort(Failure.Kind.INTERNAL.because(bug.toString()));
      throw bug;
    }
  }

  Flow source() {
    return source;
  }

  void leaderLeft() {
    leader = null;
    others.whenNoneWaits(this::abandonIfUnanswered);
  }

  private void abandonIfUnanswered() {
    if (fill == null && !over) {
      finish(Outcome.ABANDONED);
      source.cancel();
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
  public void unframed() {
    unframed = true;
  }

  @Override
  public void head(HttpResponseStatus status, HttpHeaders headers) {
    if (over) {
      return;
    }
    if (!headers.contains(DATE)) {
      headers.set(DATE, HttpDates.format(cache.now()));
    }
    Verdict verdict =
        unframed
            ? Verdict.Refused.unstorable(status)
            : Verdict.on(cache, question, stale, isHead, status, headers);
    if (verdict instanceof Verdict.Fresh fresh) {
      others.offer(fresh.offer());
      fill = new Fill(cache, this, fresh.offer());
      fill.endIfComplete();
      if (leader != null) {
        leader.reply.fetched(fresh.offer(), headers);
      }
    } else if (verdict instanceof Verdict.Confirmed confirmed) {
      renew(confirmed);
      if (leader != null) {
        leader.reply.confirmed(confirmed, status.code());
      }
    } else if (verdict instanceof Verdict.Refused refused) {
      others.learnOfUnstored(status.code());
      finish(refused.outcome());
      leaveToLeader(refused.outcome(), status, headers);
    }
  }

  private void renew(Verdict.Confirmed confirmed) {
    Entry entry = confirmed.renewed();
    if (entry == null) {
      others.learnOfUnstored(confirmed.old().status().code());
      finish(Outcome.NOT_STORABLE);
    } else {
      boolean kept = cache.entries.put(question, entry, confirmed.content());
      others.offer(Offer.of(question, entry, confirmed.content(), true));
      finish(kept ? Outcome.REVALIDATED : Outcome.PURGED);
    }
  }

  /** What was left out of the leader's request, for the cache's sake, is made up for here. */
  private void leaveToLeader(Outcome outcome, HttpResponseStatus status, HttpHeaders headers) {
    Visit visit = leader;
    Request asked = question.request();
    boolean lacksRange =
        others.mayWait() && status.code() == 200 && asked.headers().contains(RANGE);
    if (visit == null || (outcome == Outcome.ORIGIN_ERROR && visit.standIn(outcome))) {
      source.cancel();
    } else if (outcome == Outcome.NOTHING_TO_CONFIRM) {
      visit.retry(false);
    } else if ((others.mayWait() || validates) && Portion.isNotModified(asked, status, headers)) {
      source.cancel();
      visit.reply.notModified(status, headers, outcome);
    } else if (lacksRange) {
      passRange(visit, outcome, status, headers);
    } else {
      passingTo = visit.reply.client;
      passingTo.attach(source);
      visit.reply.passed(status, headers, outcome);
    }
  }

  /** Asking twice is the last resort, since a link may be good for one request only. */
  private void passRange(
      Visit visit, Outcome outcome, HttpResponseStatus status, HttpHeaders headers) {
    Portion part =
        Portion.select(question.request(), status, headers, Portion.announcedLength(headers));
    if (part.from() > MAX_SKIPPED_BYTES) {
      source.cancel();
      visit.retry(true);
      return;
    }
    ResponseSink client = visit.reply.client;
    ResponseSink sink =
        part.status().equals(status) ? client : new Slice(client, part.from(), part.to());
    passingTo = sink;
    sink.attach(source);
    visit.reply.passed(part.status(), headers, outcome);
    if (part.status().equals(HttpResponseStatus.REQUESTED_RANGE_NOT_SATISFIABLE)) {
      sink.end(EmptyHttpHeaders.INSTANCE);
    }
  }

  void outgrewTheCache() {
    others.learnOfUnstored(200);
    others.dismiss(Outcome.TOO_LARGE);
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
      if (leader != null && !leader.standIn(Outcome.UNREACHABLE)) {
        leader.reply.failed(failure);
      }
    }
  }

  void finish(Outcome outcome) {
    over = true;
    cache.tally.count(outcome);
    others.dismiss(outcome);
  }
}
