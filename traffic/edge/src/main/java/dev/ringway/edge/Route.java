package dev.ringway.edge;

import dev.ringway.edge.cache.CachePolicy;
import dev.ringway.edge.http.Handler;
import dev.ringway.edge.origin.ObjectStore;
import dev.ringway.edge.origin.StaticFiles;
import dev.ringway.edge.queue.QueueSettings;
import java.time.Duration;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/**
 * Where the requests for a host and a path go.
 *
 * @param host a name, a star and a dot before a domain, or null for any host
 * @param path it and all below it, by whole segments; kept without a last slash
 * @param stripsPath whether the destination is asked for only what follows the path
 * @param cache null for none
 */
public record Route(
    @Nullable String host,
    String path,
    boolean stripsPath,
    Destination to,
    @Nullable CachePolicy cache) {

  /** What answers a route. Groups are named as in {@link EdgeSettings#groups}. */
  public sealed interface Destination {}

  /** Through the parents if the edge has some, and directly only when none can be reached. */
  public record Proxy(String group) implements Destination {}

  /** The parents, and nothing else. */
  public record Parents() implements Destination {}

  public record Redirect(String group) implements Destination {}

  public record Directory(StaticFiles files) implements Destination {}

  /** Queues each POST, and answers with a URL for its result. It is never cached. */
  public record Queue(QueueSettings settings) implements Destination {}

  /** An HTTP object store, whose objects are below {@code prefix}. */
  public record Bucket(String group, String prefix, String index, Duration maxAge)
      implements Destination {
    Handler over(Handler servers, String authority) {
      return new ObjectStore(servers, authority, prefix, index, maxAge);
    }
  }

  public Route {
    if (host != null && !host.matches("(\\*\\.)?[\\w.-]+|\\[[\\p{XDigit}:.]+\\]")) {
      throw new IllegalArgumentException(
          "the host is '%s'; write NAME or *.DOMAIN, without a scheme or a port".formatted(host));
    }
    if (!path.isEmpty() && !path.matches("/[!-~&&[^?#*]]*")) {
      throw new IllegalArgumentException(
          "the path is '%s'; write it like /api, which takes all below it".formatted(path));
    }
    if (to instanceof Bucket bucket) {
      // So that a reload is refused before it has changed anything.
      bucket.over((request, response) -> {}, "localhost");
    }
    host = host == null ? null : host.toLowerCase(Locale.ROOT);
    path = path.replaceFirst("/+$", "");
  }

  /** Takes every request, and caches what may be cached. */
  public static Route toAll(Destination to) {
    return new Route(null, "/", false, to, CachePolicy.DEFAULTS);
  }

  @Nullable String group() {
    if (to instanceof Proxy proxy) {
      return proxy.group();
    } else if (to instanceof Redirect redirect) {
      return redirect.group();
    }
    return to instanceof Bucket bucket ? bucket.group() : null;
  }
}
