package dev.ringway.edge.cache;

import static io.netty.handler.codec.http.HttpHeaderNames.CONTENT_LOCATION;
import static io.netty.handler.codec.http.HttpHeaderNames.LOCATION;

import dev.ringway.edge.http.Failure;
import dev.ringway.edge.http.Flow;
import dev.ringway.edge.http.ForwardingSink;
import dev.ringway.edge.http.Request;
import dev.ringway.edge.http.ResponseSink;
import io.netty.handler.codec.http.HttpHeaders;
import io.netty.handler.codec.http.HttpMethod;
import io.netty.handler.codec.http.HttpResponseStatus;
import java.net.URI;
import java.net.URISyntaxException;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Passes on the response to a request that the cache cannot answer. If that request may have
 * changed something, the responses that it outdates are removed first (RFC 9111, 4.4).
 */
final class Bypass extends ForwardingSink implements Flow {
  private static final Set<HttpMethod> SAFE =
      Set.of(
          HttpMethod.GET,
          HttpMethod.HEAD,
          HttpMethod.OPTIONS,
          HttpMethod.TRACE,
          HttpMethod.CONNECT);

  private final CacheLayer layer;
  private final Request request;
  private final String parameters;
  private Flow source = Flow.NONE;
  private boolean mayChange;

  Bypass(CacheLayer layer, Request request, String parameters, ResponseSink client) {
    super(client);
    this.layer = layer;
    this.request = request;
    this.parameters = parameters;
    mayChange = !SAFE.contains(request.method());
  }

  @Override
  public void attach(Flow flow) {
    source = flow;
    next.attach(this);
  }

  @Override
  public void pause() {
    source.pause();
  }

  @Override
  public void resume() {
    source.resume();
  }

  /** The origin may apply a change although its client has left. */
  @Override
  public void cancel() {
    if (mayChange) {
      mayChange = false;
      noteUnanswered();
    }
    source.cancel();
  }

  @Override
  public void head(HttpResponseStatus status, HttpHeaders headers) {
    if (mayChange && status.code() < 400) {
      remove(request.target());
      removeReferenced(headers.get(LOCATION));
      removeReferenced(headers.get(CONTENT_LOCATION));
    } else if (mayChange && (status.code() == 502 || status.code() == 504)) {
      // A parent, or another proxy, has lost the answer.
      noteUnanswered();
    }
    mayChange = false;
    next.head(status, layer.cacheStatus.add(headers, parameters));
  }

  @Override
  public void abort(Failure failure) {
    boolean perhapsApplied =
        failure.kind() == Failure.Kind.PERHAPS_SENT || failure.kind() == Failure.Kind.TIMED_OUT;
    if (mayChange && perhapsApplied) {
      noteUnanswered();
    }
    mayChange = false;
    next.abort(failure);
  }

  private void noteUnanswered() {
    layer.cache.unanswered.add(request.authority(), request.target(), layer.cache.now());
  }

  /** Only on the request's own host, or one site could empty another's cache. */
  private void removeReferenced(@Nullable String reference) {
    if (reference == null) {
      return;
    }
    // URI refuses characters that are common in queries, and resolves a lone query wrongly.
    String base = withoutQuery(request.url());
    String path = withoutQuery(reference);
    try {
      String resolved = path.isEmpty() ? base : new URI(base).resolve(new URI(path)).toString();
      Url url = Url.parse(resolved + reference.substring(path.length()));
      if (url != null && url.authority().equals(request.authority())) {
        remove(url.target());
      }
    } catch (URISyntaxException notAUrl) {
      // It names nothing to remove.
    }
  }

  private static String withoutQuery(String url) {
    return url.split("\\?", 2)[0];
  }

  private void remove(String target) {
    layer.cache.purges.removeUrl(request.authority(), target);
  }
}
