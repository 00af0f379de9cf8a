package dev.ringway.handover.survey;

import dev.ringway.pool.Marker;
import dev.ringway.ring.Server;
import java.time.Duration;
import org.jspecify.annotations.Nullable;

/** memcached, or a Ringway node in a pool of them. */
final class MemcachedAccess implements ServerAccess {
  /** With the pauses doubling, these last 20 seconds: the server's own crawl may have to end. */
  private static final int LISTING_TRIES = 12;

  private static final Duration FIRST_PAUSE = Duration.ofMillis(10);
  private static final int MOST_BROKEN_LISTINGS = 3;

  private final Server server;
  private final Survey survey;
  private TextLink link;

  MemcachedAccess(Server server, Survey survey) {
    this.server = server;
    this.survey = survey;
    link = survey.textLink(server);
  }

  /** Returns the connection, or a new one if it has ended, as by the server's idle timeout. */
  TextLink link() {
    if (link.pipe().hasEnded()) {
      link = survey.textLink(server);
    }
    return link;
  }

  @Override
  public long countKeys() {
    int markers = link().get(Marker.KEY).isEmpty() ? 0 : 1;
    return Math.max(0, link().stats("stats").number("curr_items") - markers);
  }

  @Override
  public void listKeys(KeyVisitor visitor) {
    listItems((key, length, size) -> visitor.visit(0, key, 0, length));
  }

  void listItems(Metadump.Sink sink) {
    Duration pause = FIRST_PAUSE;
    int broken = 0;
    for (int tries = 1; ; tries++) {
      try (Spool spool = new Spool()) {
        String failure = dumpInto(spool);
        if (failure == null) {
          spool.replay(sink);
          return;
        }
        broken += link.pipe().hasEnded() ? 1 : 0;
        if (tries == LISTING_TRIES || broken == MOST_BROKEN_LISTINGS) {
          throw new AccessException(failure);
        }
      }
      Waits.pause(pause);
      pause = pause.multipliedBy(2);
    }
  }

  private @Nullable String dumpInto(Spool spool) {
    try {
      return new Metadump(link()).readInto(spool);
    } catch (RuntimeException failure) {
      // A listing that nobody reads would stall the server.
      link.close();
      throw failure;
    }
  }

  @Override
  public void cutOff(long epoch) {
    // memcached cannot end a connection.
  }

  @Override
  public void empty() {
    TextLink open = link();
    if (!open.stats("stats").isOfNode()) {
      Backlog.awaitServed(open);
      // From 1.6.25, a flush can pass over an item that was used in the same second.
      Backlog.awaitNextSecond(open);
    }
    String reply = open.ask("flush_all");
    if (!reply.equals("OK")) {
      throw open.refused("flush_all", reply);
    }
    // Parties read the marker all the time, so it may be such an item.
    open.ask("delete " + Marker.KEY);
  }

  @Override
  public void close() {
    link.close();
  }
}
