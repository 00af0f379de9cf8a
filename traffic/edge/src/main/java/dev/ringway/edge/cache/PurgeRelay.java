package dev.ringway.edge.cache;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import dev.ringway.edge.http.Handler;
import dev.ringway.transport.Loop;
import java.security.MessageDigest;
import java.util.HashMap;
import java.util.HexFormat;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.concurrent.CompletableFuture;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Carries a purge from any edge to every edge that is connected with it through parents.
 *
 * <p>An edge that meets a purge for the first time hands it to all its parents, and waits for them.
 * Then it purges itself and announces the purge to its children, which poll for that and do the
 * same. So each edge purges after all above it have, and cannot fetch the old response from them.
 *
 * <p>The public methods are for any thread. All else runs on one loop.
 */
public final class PurgeRelay implements AutoCloseable {
  private static final Logger LOG = LoggerFactory.getLogger(PurgeRelay.class);
  private static final int MAX_CLIMBING = 1024;
  private static final int MAX_REMEMBERED = 4 * PurgeFeed.MAX_ORDERS;

  private final HttpCache cache;
  private final Loop loop;
  private final PurgeFeed feed;
  private final Map<String, ParentLink> links = new HashMap<>();
  private final Map<UUID, CompletableFuture<List<String>>> seen = new LinkedHashMap<>();
  private volatile @Nullable String credentials;
  private List<String> unlinked = List.of();
  private int climbing;
  private boolean closed;

  public PurgeRelay(HttpCache cache, Loop loop) {
    this.cache = cache;
    this.loop = loop;
    feed = new PurgeFeed(loop);
  }

  /** A value that any header can carry, whatever characters the secret has. */
  static String credentialsOf(String secret) {
    return "Bearer " + HexFormat.of().formatHex(secret.getBytes(UTF_8));
  }

  /**
   * Takes effect at once, at the start and at each reload.
   *
   * @param secret the same in all layers; without one, purges neither leave nor reach this edge
   * @param parents by authority, each with a handler that sends to that parent alone
   */
  public void configure(@Nullable String secret, Map<String, Handler> parents) {
    credentials = secret == null ? null : credentialsOf(secret);
    Map<String, Handler> wanted = Map.copyOf(parents);
    loop.execute(() -> relink(secret, wanted));
  }

  private void relink(@Nullable String secret, Map<String, Handler> parents) {
    for (String authority : List.copyOf(links.keySet())) {
      if (secret == null || !parents.containsKey(authority)) {
        requireNonNull(links.remove(authority)).close();
      }
    }
    unlinked = secret == null ? List.copyOf(parents.keySet()) : List.of();
    if (secret != null && !closed) {
      parents.forEach((authority, parent) -> link(authority, parent, secret));
    }
  }

  private void link(String authority, Handler parent, String secret) {
    ParentLink link = links.get(authority);
    if (link == null) {
      link = new ParentLink(authority, parent, secret, loop, this::heard);
      links.put(authority, link);
      link.follow();
    } else {
      link.reconfigure(parent, secret);
    }
  }

  /**
   * Purges this edge and all above it; the others follow within a round trip for each layer.
   *
   * @return a line for each edge above that did not confirm it
   */
  public CompletableFuture<List<String>> purge(Purge purge) {
    return handIn(PurgeOrder.forAll(purge), "");
  }

  CompletableFuture<List<String>> handIn(PurgeOrder order, String trail) {
    return CompletableFuture.completedFuture(order)
        .thenComposeAsync(it -> carryOut(it, trail), loop);
  }

  /** Answers the requests of child edges, and passes on all others. */
  public Handler over(Handler routes) {
    PurgeDesk desk = new PurgeDesk(this);
    return (request, response) ->
        (request.target().equals(ParentLink.PATH) ? desk : routes).handle(request, response);
  }

  /** Ends the children's polls, so call it before waiting for requests to drain. */
  @Override
  public void close() {
    loop.execute(
        () -> {
          closed = true;
          relink(null, Map.of());
          feed.answerAll();
        });
  }

  Loop loop() {
    return loop;
  }

  boolean admits(String presented) {
    String expected = credentials;
    return expected != null
        && MessageDigest.isEqual(presented.getBytes(UTF_8), expected.getBytes(UTF_8));
  }

  /** Says false if the child must come back later. */
  boolean poll(String position, long childMillis, Consumer<String> answer) {
    return !closed && feed.poll(position, childMillis, answer);
  }

  @SuppressWarnings("FutureReturnValueIgnored") // It does not fail.
  private void heard(PurgeOrder order) {
    CompletableFuture<List<String>> earlier = seen.get(order.id());
    if (earlier == null) {
      carryOut(order, "").thenAccept(problems -> problems.forEach(LOG::warn));
    } else if (!earlier.getNow(List.of()).isEmpty()) {
      // This edge went ahead without a parent, and may since have fetched the old response there.
      heard(PurgeOrder.forThoseBelow(order.purge()));
    }
  }

  private CompletableFuture<List<String>> carryOut(PurgeOrder order, String trail) {
    if (trail.contains(feed.name)) {
      return CompletableFuture.completedFuture(
          List.of("an edge is among its own parents; take it out of their configuration"));
    }
    CompletableFuture<List<String>> done = seen.get(order.id());
    if (done == null) {
      cache.purge(order.purge());
      done = climb(order, trail + feed.name + ",").thenApply(problems -> conclude(order, problems));
      seen.put(order.id(), done);
      if (seen.size() > MAX_REMEMBERED) {
        seen.remove(seen.keySet().iterator().next());
      }
    }
    return done;
  }

  private CompletableFuture<List<String>> climb(PurgeOrder order, String trail) {
    if (!order.climbs()) {
      return CompletableFuture.completedFuture(List.of());
    }
    if (climbing == MAX_CLIMBING) {
      return CompletableFuture.completedFuture(
          List.of("too many purges wait for parents; try again"));
    }
    climbing++;
    CompletableFuture<List<String>> all =
        CompletableFuture.completedFuture(
            unlinked.stream()
                .map(parent -> "parent " + parent + " was not purged; give all layers one secret")
                .toList());
    for (ParentLink link : links.values()) {
      all =
          all.thenCombine(
              link.send(order, trail),
              (some, more) -> Stream.concat(some.stream(), more.stream()).distinct().toList());
    }
    return all.whenComplete((problems, never) -> climbing--);
  }

  private List<String> conclude(PurgeOrder order, List<String> problems) {
    if (!links.isEmpty()) {
      cache.purge(order.purge());
    }
    feed.announce(order);
    return problems;
  }
}
