package dev.ringway.handover.survey;

import dev.ringway.pool.Marker;
import dev.ringway.protocol.Figures;
import dev.ringway.protocol.Pinned;
import dev.ringway.ring.Server;
import dev.ringway.ring.change.Cluster;
import java.util.List;
import java.util.concurrent.atomic.AtomicBoolean;

/** Inspects a server over memcached's text protocol. */
final class MemcachedInspection implements Inspection {
  /** Before 1.6.13, {@code md} fails with any CAS token, even the right one. */
  private static final String WITHOUT_META_CAS = "1\\.6\\.([0-9]|1[0-2])([^0-9].*)?";

  private final Server server;
  private final Cluster cluster;
  private final MemcachedAccess access;

  MemcachedInspection(Server server, Survey survey) {
    this.server = server;
    cluster = survey.cluster();
    access = new MemcachedAccess(server, survey);
  }

  @Override
  public Profile profile() {
    TextLink link = access.link();
    Figures stats = link.stats("stats");
    if (stats.isOfRouter()) {
      throw Unfit.router(server);
    }
    Figures settings = link.stats("stats settings");
    if (!link.ask("mn").equals("MN") || stats.text("version").matches(WITHOUT_META_CAS)) {
      throw new Unfit(
          server.label() + " lacks the meta commands that moving a key needs",
          "Use memcached 1.6.13 or later");
    }
    if (settings.text("cas_enabled").equals("no")) {
      throw new Unfit(
          server.label() + " has CAS turned off, which moving a key needs", "Start it without -C");
    }
    return new Profile(
        server,
        "memcached " + stats.text("version"),
        stats.isOfNode(),
        stats.text("pid"),
        Occupant.of(link.get(Marker.KEY), cluster),
        List.of(0),
        Profile.limit(settings.number("item_size_max")),
        new Profile.Memory(
            Profile.limit(stats.number("limit_maxbytes")),
            stats.number("bytes"),
            0,
            !settings.text("evictions").equals("off"),
            Profile.PinnedShare.of(stats)));
  }

  /** Only a listing tells, since {@code curr_items} counts expired and flushed items. */
  @Override
  public boolean holdsData() {
    AtomicBoolean found = new AtomicBoolean();
    list((key, length, size) -> found.set(true));
    return found.get();
  }

  @Override
  public void take(Census census) {
    list(
        (key, length, size) -> {
          census.countLive(size);
          Tally tally = census.count(key, 0, length);
          if (tally != null) {
            tally.measured(size, 1);
            if (Pinned.covers(key, 0, length)) {
              tally.measuredPinned(size, 1);
            }
          }
        });
  }

  private void list(Metadump.Sink sink) {
    try {
      access.listItems(sink);
    } catch (AccessException failure) {
      throw Unfit.cannotList(
          server, failure, "Try again, or start it without -X and without -o no_lru_crawler");
    }
  }

  /**
   * Whether two addresses lead to one server, by writing at the first and reading at the second.
   * Process id and start time cannot tell: containers that start together share both.
   */
  static boolean areOneServer(Server first, Server second, Survey survey) {
    String key = Inspection.scratchKey();
    try (TextLink writer = survey.textLink(first);
        TextLink reader = survey.textLink(second)) {
      if (!writer.ask("add " + key + " 0 60 1\r\nx").equals("STORED")) {
        return startOf(writer) == startOf(reader);
      }
      boolean seen = !reader.get(key).isEmpty();
      writer.ask("delete " + key);
      return seen;
    }
  }

  private static long startOf(TextLink link) {
    Figures stats = link.stats("stats");
    return stats.number("time") - stats.number("uptime");
  }

  @Override
  public void close() {
    access.close();
  }
}
