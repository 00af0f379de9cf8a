package dev.ringway.edge.origin;

import static io.netty.handler.codec.http.HttpHeaderNames.CACHE_CONTROL;
import static io.netty.handler.codec.http.HttpHeaderNames.CONTENT_RANGE;
import static io.netty.handler.codec.http.HttpHeaderNames.CONTENT_TYPE;
import static io.netty.handler.codec.http.HttpHeaderNames.EXPIRES;
import static io.netty.handler.codec.http.HttpHeaderNames.IF_MATCH;
import static io.netty.handler.codec.http.HttpHeaderNames.IF_MODIFIED_SINCE;
import static io.netty.handler.codec.http.HttpHeaderNames.IF_NONE_MATCH;
import static io.netty.handler.codec.http.HttpHeaderNames.IF_RANGE;
import static io.netty.handler.codec.http.HttpHeaderNames.IF_UNMODIFIED_SINCE;
import static io.netty.handler.codec.http.HttpHeaderNames.RANGE;

import dev.ringway.edge.http.Failure;
import dev.ringway.edge.http.Flow;
import dev.ringway.edge.http.ForwardingSink;
import dev.ringway.edge.http.Handler;
import dev.ringway.edge.http.Pages;
import dev.ringway.edge.http.Request;
import dev.ringway.edge.http.ResponseSink;
import io.netty.buffer.ByteBuf;
import io.netty.handler.codec.http.DefaultHttpHeaders;
import io.netty.handler.codec.http.HttpHeaders;
import io.netty.handler.codec.http.HttpResponseStatus;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/**
 * Serves the objects under one prefix of a bucket that can be read over HTTP without signing.
 *
 * <p>A store does much more than hand out objects, so nothing of a request reaches it but the
 * object's name, the range and the conditions: no query, cookie or credentials. Its error pages and
 * own headers, which describe the bucket, do not reach the client.
 */
public final class ObjectStore implements Handler {
  private static final List<CharSequence> PASSED_TO_STORE =
      List.of(
          RANGE,
          IF_RANGE,
          IF_MATCH,
          IF_NONE_MATCH,
          IF_MODIFIED_SINCE,
          IF_UNMODIFIED_SINCE,
          "via",
          "cdn-loop");

  /** Only what describes the object. MinIO, for one, would also set HSTS for the whole site. */
  private static final Pattern PASSED_TO_CLIENT =
      Pattern.compile(
          "content-(type|length|range|encoding|language|disposition)|accept-ranges|etag"
              + "|last-modified|date|age|expires|(cdn-)?cache-control|cache-tag|surrogate-key",
          Pattern.CASE_INSENSITIVE);

  private static final Pattern PREFIX = Pattern.compile("(/(?!\\.\\.?(/|$))[\\w.~%-]+)*+/?");
  private static final Set<String> UNTYPED =
      Set.of("", "application/octet-stream", "binary/octet-stream");

  private final Handler store;
  private final String authority;
  private final String prefix;
  private final String indexName;
  private final String cacheControl;

  /**
   * Puts the bucket behind a route.
   *
   * @param store sends requests to the store's servers
   * @param authority what the store expects as {@code Host}
   * @param prefix the path below which the objects are, such as {@code /bucket/site}; may be empty
   * @param indexName the object that stands for a path that ends with a slash
   * @param maxAge the lifetime of an object that states none
   */
  public ObjectStore(
      Handler store, String authority, String prefix, String indexName, Duration maxAge) {
    if (!PREFIX.matcher(prefix).matches()) {
      throw new IllegalArgumentException(
          "the object store's path is '%s'; use one such as /bucket/site, with no query"
              .formatted(prefix));
    }
    this.store = store;
    this.authority = authority;
    this.prefix = prefix.endsWith("/") ? prefix : prefix + "/";
    this.indexName = FileName.checkIndexName(indexName);
    cacheControl = FileHeaders.cacheControl(maxAge);
  }

  @Override
  public void handle(Request request, ResponseSink response) {
    FileName name = FileName.orRefuse(request, response);
    if (name == null) {
      return;
    }
    List<String> segments = new ArrayList<>(name.segments());
    if (name.isFolder() || segments.isEmpty()) {
      segments.add(indexName);
    }
    HttpHeaders headers = new DefaultHttpHeaders();
    PASSED_TO_STORE.forEach(header -> headers.add(header, request.headers().getAll(header)));
    String target =
        segments.stream().map(FileName::encode).collect(Collectors.joining("/", prefix, ""));
    store.handle(
        request.as(request.method(), headers).to(authority, target),
        new Screen(response, segments.get(segments.size() - 1)));
  }

  private final class Screen extends ForwardingSink {
    private final String fileName;
    private boolean refused;
    private Flow source = Flow.NONE;

    Screen(ResponseSink client, String fileName) {
      super(client);
      this.fileName = fileName;
    }

    @Override
    public void attach(Flow flow) {
      source = flow;
      if (!refused) {
        next.attach(flow);
      } else {
        flow.cancel();
      }
    }

    @Override
    public void head(HttpResponseStatus status, HttpHeaders headers) {
      if (status.code() != 200 && status.code() != 206 && status.code() != 304) {
        refused = true;
        source.cancel();
        refuse(status, headers);
        return;
      }
      List.copyOf(headers.names()).stream()
          .filter(PASSED_TO_CLIENT.asMatchPredicate().negate())
          .forEach(headers::remove);
      headers.set("x-content-type-options", "nosniff");
      // Not on a 304, which may leave out what the object states, and would then replace that.
      if (status.code() != 304) {
        if (!headers.contains(CACHE_CONTROL) && !headers.contains(EXPIRES)) {
          headers.set(CACHE_CONTROL, cacheControl);
        }
        if (UNTYPED.contains(headers.get(CONTENT_TYPE, ""))) {
          headers.set(CONTENT_TYPE, FileHeaders.typeOf(fileName));
        }
      }
      next.head(status, headers);
    }

    private void refuse(HttpResponseStatus status, HttpHeaders headers) {
      switch (status.code()) {
        // A bucket that may not be listed answers 403 for a missing object.
        case 403, 404 -> FileName.notFound(next);
        case 412, 416 -> {
          HttpHeaders range =
              new DefaultHttpHeaders().add(CONTENT_RANGE, headers.getAll(CONTENT_RANGE));
          Pages.send(next, status, range, "the file is not as the request expects");
        }
        default ->
            next.abort(
                Failure.Kind.PERHAPS_SENT.because("the object store answered " + status.code()));
      }
    }

    @Override
    public void chunk(ByteBuf bytes) {
      if (!refused) {
        next.chunk(bytes);
      } else {
        bytes.release();
      }
    }

    @Override
    public void end(HttpHeaders trailers) {
      if (!refused) {
        next.end(trailers);
      }
    }

    @Override
    public void abort(Failure failure) {
      if (!refused) {
        next.abort(failure);
      }
    }
  }
}
