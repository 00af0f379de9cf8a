package dev.ringway.edge.cache;

import dev.ringway.edge.http.Handler;
import dev.ringway.edge.http.Request;
import dev.ringway.edge.http.ResponseSink;
import io.netty.handler.codec.http.HttpMethod;

/** The cache in front of one origin, under one policy. */
final class CacheLayer implements Handler {
  final HttpCache cache;
  final Handler origin;
  final CacheStatus cacheStatus;

  private final CachePolicy policy;
  private final Key.Realm realm;
  private final Traits traitsByHeader;
  private final Hits hits;

  CacheLayer(HttpCache cache, Handler origin, CachePolicy policy, Key.Realm realm) {
    this.cache = cache;
    this.origin = origin;
    this.policy = policy;
    this.realm = realm;
    cacheStatus = new CacheStatus(policy.name());
    traitsByHeader = new Traits(policy);
    hits = new Hits(cache.shelf, cacheStatus);
  }

  @Override
  public void handle(Request request, ResponseSink response) {
    if (!request.method().equals(HttpMethod.GET) && !request.method().equals(HttpMethod.HEAD)) {
      bypass(request, "fwd=method", response);
      return;
    }
    if (request.body() != null || !Key.fits(request.authority(), request.target())) {
      bypass(request, "fwd=bypass", response);
      return;
    }
    Question question = ask(request, traitsByHeader.of(request.headers()));
    if (question.has(Traits.FOR_ORIGIN) || question.directives().has("no-store")) {
      bypass(request, "fwd=request", response);
    } else if (hits.answer(question, response)) {
      cache.tally.count(Tally.Answer.HITS);
    } else {
      new Visit(this, question, response).start();
    }
  }

  Question ask(Request request, int traits) {
    Key url =
        Key.ofUrl(
            cache.shelf.store, realm, request.secure(), request.authority(), request.target());
    return new Question(
        request,
        policy,
        url,
        traits,
        (traits & Traits.HAS_DIRECTIVES) == 0
            ? Directives.NONE
            : Directives.ofCacheControl(request.headers()),
        (traits & Traits.STEERS) == 0 ? "" : Steering.of(request.headers()),
        cache.now(),
        cache.purges.ticket(url));
  }

  private void bypass(Request request, String parameters, ResponseSink response) {
    cache.tally.count(Tally.Answer.BYPASSES);
    origin.handle(request, new Bypass(this, request, parameters, response));
  }
}
