package dev.ringway.edge.cache;

import static io.netty.handler.codec.http.HttpHeaderNames.AUTHORIZATION;

import dev.ringway.edge.http.Caller;
import dev.ringway.edge.http.Handler;
import dev.ringway.edge.http.Request;
import dev.ringway.store.Store;
import dev.ringway.transport.Loop;
import io.netty.handler.codec.http.DefaultHttpHeaders;
import io.netty.handler.codec.http.HttpHeaders;
import io.netty.handler.codec.http.HttpMethod;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.function.Consumer;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Hands purges to one parent edge, and follows its feed. Confined to the relay's loop. */
final class ParentLink {
  static final String PATH = "/.well-known/ringway/purges";
  static final String ORDER = "ringway-purge";

  /** The feeds of the edges that an order has climbed through. */
  static final String TRAIL = "ringway-purge-trail";

  static final String POSITION = "ringway-purge-position";
  static final String CHILD_MILLIS = "ringway-purge-millis";

  private static final Logger LOG = LoggerFactory.getLogger(ParentLink.class);
  private static final Duration TIMEOUT = Duration.ofSeconds(10);
  private static final Duration PAUSE = Duration.ofSeconds(1);
  private static final int MAX_ANSWER_BYTES =
      PurgeFeed.MAX_PER_ANSWER * (Store.MAX_KEY_BYTES + 128);

  private final String authority;
  private final Loop loop;
  private final Consumer<PurgeOrder> heard;
  private final long since = PurgeFeed.millis();
  private Handler parent;
  private String secret;
  private String position = "none";
  private boolean failing;
  private boolean closed;

  ParentLink(
      String authority, Handler parent, String secret, Loop loop, Consumer<PurgeOrder> heard) {
    this.authority = authority;
    this.parent = parent;
    this.secret = secret;
    this.loop = loop;
    this.heard = heard;
  }

  void reconfigure(Handler newParent, String newSecret) {
    parent = newParent;
    secret = newSecret;
  }

  void close() {
    closed = true;
  }

  /** Completes with the problems of this parent and of those above it. */
  CompletableFuture<List<String>> send(PurgeOrder order, String trail) {
    HttpHeaders headers = new DefaultHttpHeaders().set(ORDER, order.toLine()).set(TRAIL, trail);
    return call(HttpMethod.POST, headers, TIMEOUT)
        .thenApply(
            result ->
                result.status() == 200
                    ? result.text().lines().toList()
                    : List.of(
                        "parent " + authority + " did not confirm the purge: " + why(result)));
  }

  @SuppressWarnings("FutureReturnValueIgnored") // An errand does not fail.
  void follow() {
    if (!closed) {
      HttpHeaders headers =
          new DefaultHttpHeaders()
              .set(POSITION, position)
              .set(CHILD_MILLIS, PurgeFeed.millis() - since);
      call(HttpMethod.GET, headers, PurgeFeed.POLL_TIME.plus(TIMEOUT))
          .thenAcceptAsync(this::take, loop);
    }
  }

  private void take(Errand.Result result) {
    List<String> lines = result.text().lines().toList();
    if (result.status() != 200 || lines.isEmpty() || !lines.get(0).matches("[0-9a-f-]+:\\d+")) {
      followLater(why(result));
      return;
    }
    try {
      lines.stream().skip(1).map(PurgeOrder::parse).forEach(heard);
    } catch (IllegalArgumentException unreadable) {
      followLater("it sent a purge that this version cannot read");
      return;
    }
    position = lines.get(0);
    failing = false;
    follow();
  }

  private void followLater(String why) {
    if (!failing && !closed) {
      LOG.warn(
          "Cannot follow the purges of parent {}: {}. Trying again each second.", authority, why);
    }
    failing = true;
    loop.after(PAUSE, this::follow);
  }

  private static String why(Errand.Result result) {
    return switch (result.status()) {
      case 0 -> result.text();
      case 403 -> "it does not have this edge's secret; give all layers the same";
      default ->
          "it answered with status " + result.status() + ", and not as a running Ringway edge does";
    };
  }

  private CompletableFuture<Errand.Result> call(
      HttpMethod method, HttpHeaders headers, Duration timeout) {
    headers.set(AUTHORIZATION, PurgeRelay.credentialsOf(secret));
    Request request = new Request(loop, Caller.EDGE, method, false, authority, PATH, headers, null);
    return Errand.run(parent, request, MAX_ANSWER_BYTES, timeout);
  }
}
