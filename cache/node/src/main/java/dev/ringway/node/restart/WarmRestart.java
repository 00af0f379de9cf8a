package dev.ringway.node.restart;

import dev.ringway.protocol.Statistics;
import dev.ringway.store.StoreStats;
import dev.ringway.transport.Loop;
import dev.ringway.transport.TimeLimit;
import java.io.IOException;
import java.nio.file.Files;
import java.time.Duration;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Carries a node's contents from one run to the next. Only its figures are for a loop's thread. */
public final class WarmRestart implements AutoCloseable {
  private static final Logger LOG = LoggerFactory.getLogger(WarmRestart.class);
  private static final Duration PAUSE_AFTER_FAILURE = Duration.ofSeconds(5);

  private final RestartSettings settings;
  private final Host host;
  private final SnapshotFolder folder;
  private final Restoration restoration;
  private volatile boolean isStopping;

  /** Takes the folder, or throws {@link SnapshotException}. */
  public WarmRestart(RestartSettings settings, Host host) {
    this.settings = settings;
    this.host = host;
    folder = SnapshotFolder.lock(settings.folder());
    restoration = new Restoration(host, folder, settings.maxAge());
  }

  /** Fills the store, and returns when a delayed flush is due, or {@link Long#MAX_VALUE}. */
  public long restore() {
    try {
      restoration.load();
      return restoration.flushAt();
    } catch (IOException failure) {
      throw SnapshotFolder.cannotWrite(folder.path(), failure);
    }
  }

  /** Uses the snapshot up. Call it when nothing else can keep the node from serving, and before. */
  public void consume(Loop loop) {
    try {
      long room = Files.getFileStore(folder.path()).getUsableSpace() + restoration.fileBytes();
      restoration.consume();
      long memory = host.store().settings().memoryBytes();
      if (room < memory) {
        LOG.warn(
            "{} has {} MiB free, and a full node's snapshot takes about {} MiB",
            folder.path(),
            room >> 20,
            memory >> 20);
      }
    } catch (IOException failure) {
      throw SnapshotFolder.cannotWrite(folder.path(), failure);
    }
    if (!restoration.run().isEmpty()) {
      loop.after(settings.grace(), this::emptyUnlessJudged);
    }
  }

  /** Routers use an empty node without a leader's word, so a lost ZooKeeper costs only the data. */
  private void emptyUnlessJudged() {
    RingMarker marker = RingMarker.in(host.store());
    if (!isStopping && marker.isOfACache() && marker.isOfAnotherRunThan(host.run())) {
      host.store().databases().clearAll();
      LOG.warn(
          "Discarding the restored items: no leader of the ring has admitted them within {} s",
          settings.grace().toSeconds());
    }
  }

  /** Adds what a ring's leader asks for. */
  public void report(Statistics.Sink sink) {
    sink.add("restart_grace_ms", "restart_grace_ms", settings.grace().toMillis());
    sink.add("stopping", "stopping", isStopping ? 1 : 0);
    if (!restoration.run().isEmpty()) {
      sink.add("restored_from", "restored_from", restoration.run());
    }
  }

  /** Tells the leader, when it next asks, that the node is about to stop. */
  public void announceStop() {
    isStopping = true;
  }

  /** Waits until the node's ring, if it has one, has recorded the announcement. */
  public void awaitGrace(TimeLimit limit) {
    if (RingMarker.in(host.store()).run().equals(host.run())
        && !limit.await(() -> RingMarker.in(host.store()).grantsGraceTo(host.run()))) {
      LOG.warn(
          "The ring has not recorded this restart: it is changing, has no leader, or does not use this node. It may discard the snapshot");
    }
  }

  /** Returns whether it succeeded. With a store's data it tries until it does. */
  public boolean save(long flushAt) {
    RingMarker marker = RingMarker.in(host.store());
    LOG.info(
        "Saving a snapshot in {}. Only SIGKILL stops that, and the node then starts empty",
        folder.path());
    while (true) {
      try {
        long began = System.nanoTime();
        long items = folder.save(file -> write(marker, flushAt, new Frames.Writer(file)));
        LOG.info(
            "Saved {} items to {} in {} ms",
            items,
            folder.snapshot(),
            (System.nanoTime() - began) / 1_000_000);
        return true;
      } catch (IOException failure) {
        LOG.error(
            "Cannot save a snapshot in {} ({}). {}",
            folder.path(),
            SnapshotFolder.causeOf(failure),
            marker.isOfAStore()
                ? "The data is a store's, so the node keeps trying; make room there, or kill it"
                : "The node will start empty; make room there, or give another folder");
        if (!marker.isOfAStore()) {
          return false;
        }
        TimeLimit.sleep(PAUSE_AFTER_FAILURE);
      }
    }
  }

  private long write(RingMarker marker, long flushAt, Frames.Writer frames) {
    StoreStats held = host.store().stats();
    // Data that the ring has yet to judge is still the earlier run's.
    boolean isUnjudged = !restoration.run().isEmpty() && marker.isOfAnotherRunThan(host.run());
    new SnapshotHeader(
            host.address(),
            isUnjudged ? restoration.run() : host.run(),
            marker.text(),
            Moment.now(host.wallClock()),
            flushAt,
            held.limitBytes(),
            held.items(),
            held.usedBytes())
        .writeTo(frames);
    long items = ItemWriter.writeAll(host, frames);
    frames.end();
    return items;
  }

  @Override
  public void close() {
    folder.close();
  }
}
