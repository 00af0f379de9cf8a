package dev.ringway.edge.cache;

import dev.ringway.edge.http.Failure;
import dev.ringway.edge.http.Pages;
import dev.ringway.edge.http.Request;
import dev.ringway.edge.http.ResponseSink;
import io.netty.handler.codec.http.DefaultHttpHeaders;
import io.netty.handler.codec.http.EmptyHttpHeaders;
import io.netty.handler.codec.http.HttpHeaders;
import io.netty.handler.codec.http.HttpMethod;
import io.netty.handler.codec.http.HttpResponseStatus;

/** The ways in which a visit is answered, each with its {@code Cache-Status}. */
final class Reply {
  final ResponseSink client;

  private final CacheLayer layer;
  private final HttpCache cache;
  private final Request request;
  private String forwarded = "fwd=miss";
  private boolean cancelled;

  Reply(CacheLayer layer, Request request, ResponseSink client) {
    this.layer = layer;
    this.request = request;
    this.client = client;
    cache = layer.cache;
  }

  void forwardedFor(String reason) {
    forwarded = "fwd=" + reason;
  }

  void cancel() {
    cancelled = true;
  }

  boolean isCancelled() {
    return cancelled;
  }

  /** Says false, and sends nothing, if the body is gone. */
  boolean hit(Entries.Stored stored) {
    long now = cache.now();
    Tally.Answer kind =
        stored.freshness().isFresh(now) ? Tally.Answer.HITS : Tally.Answer.STALE_HITS;
    return fromStore(stored, kind, CacheStatus.hit(stored.freshness(), now));
  }

  /** Like {@link #hit}, in place of an origin that failed. */
  boolean standIn(Entries.Stored stored, Outcome outcome) {
    long ttl = stored.freshness().remaining(cache.now());
    return fromStore(
        stored,
        Tally.Answer.STALE_HITS,
        forwarded + "; ttl=" + ttl + "; detail=" + outcome.token());
  }

  private boolean fromStore(Entries.Stored stored, Tally.Answer kind, String parameters) {
    Entry entry = stored.entry();
    HttpHeaders headers = CacheStatus.withAge(entry, cache.now());
    boolean needsBody =
        !request.method().equals(HttpMethod.HEAD)
            && !Portion.isNotModified(request, entry.status(), headers);
    Content content = needsBody ? cache.entries.open(stored) : Content.of(cache.shelf, new byte[0]);
    if (content != null) {
      deliver(entry, label(headers, kind, parameters), content, new Audience());
    }
    return content != null;
  }

  void collapsed(Offer offer) {
    HttpHeaders headers = CacheStatus.withAge(offer.entry(), cache.now());
    String parameters = forwarded + (offer.revalidated() ? "; fwd-status=304" : "") + "; collapsed";
    deliver(
        offer.entry(),
        label(headers, Tally.Answer.COLLAPSED, parameters),
        offer.content(),
        offer.audience());
  }

  /** For the request that was sent, which also gets the headers that are not stored. */
  void fetched(Offer offer, HttpHeaders headers) {
    String parameters = forwarded + "; stored";
    deliver(
        offer.entry(),
        label(headers, Tally.Answer.MISSES, parameters),
        offer.content(),
        offer.audience());
  }

  void confirmed(Verdict.Confirmed verdict, int originStatus) {
    String parameters = forwarded + "; fwd-status=" + originStatus;
    deliver(
        verdict.old(),
        label(verdict.headers(), Tally.Answer.MISSES, parameters),
        verdict.content(),
        new Audience());
  }

  /** The head of a response whose body the caller passes on itself. */
  void passed(HttpResponseStatus status, HttpHeaders headers, Outcome outcome) {
    client.head(
        status, label(headers, Tally.Answer.MISSES, forwarded + "; detail=" + outcome.token()));
  }

  /** For a client that has the response which is not being stored. */
  void notModified(HttpResponseStatus status, HttpHeaders headers, Outcome outcome) {
    passed(Portion.select(request, status, headers, Portion.UNKNOWN).status(), headers, outcome);
    client.end(EmptyHttpHeaders.INSTANCE);
  }

  void failed(Failure failure) {
    cache.tally.count(Tally.Answer.MISSES);
    client.abort(failure);
  }

  void refuse(HttpResponseStatus status, String explanation) {
    HttpHeaders headers = label(new DefaultHttpHeaders(), Tally.Answer.REFUSALS, "detail=refused");
    Pages.send(client, status, headers, explanation);
  }

  private HttpHeaders label(HttpHeaders headers, Tally.Answer kind, String parameters) {
    cache.tally.count(kind);
    return layer.cacheStatus.add(headers, parameters);
  }

  private void deliver(Entry entry, HttpHeaders headers, Content content, Audience audience) {
    new Delivery(request, layer.origin, client, content, audience)
        .start(entry.status(), headers, entry.label.bodyBytes());
  }
}
