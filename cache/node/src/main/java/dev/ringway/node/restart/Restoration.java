package dev.ringway.node.restart;

import dev.ringway.store.Store;
import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.file.AccessDeniedException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Loads a folder's snapshot, or discards it. A file is deleted only if its ring is a cache or all
 * of it is in memory, since any other may hold the only copy of something.
 */
final class Restoration {
  static final long NO_FLUSH = Long.MAX_VALUE;

  /** A run that no ring has recorded, so that a store's operator has to accept its data. */
  private static final String DOUBTFUL_RUN = "unknown";

  private static final Logger LOG = LoggerFactory.getLogger(WarmRestart.class);

  private final Host host;
  private final SnapshotFolder folder;
  private final Duration maxAge;
  private final Path file;
  private RingMarker marker = new RingMarker("");
  private String run = "";
  private long flushAt = NO_FLUSH;
  private boolean isPartial;

  Restoration(Host host, SnapshotFolder folder, Duration maxAge) {
    this.host = host;
    this.folder = folder;
    this.maxAge = maxAge;
    file = Files.exists(folder.accepted()) ? folder.accepted() : folder.snapshot();
  }

  /** The run whose data has been loaded, or empty. */
  String run() {
    return run;
  }

  /** The size of the file that {@link #consume} is to remove. */
  long fileBytes() throws IOException {
    return Files.exists(file) ? Files.size(file) : 0;
  }

  long flushAt() {
    return flushAt;
  }

  /** Fills the store, and leaves a file that it has loaded for {@link #consume}. */
  void load() throws IOException {
    if (!Files.exists(file)) {
      LOG.info("There is no snapshot in {}, so the node starts empty", folder.path());
      return;
    }
    if (!file.equals(folder.snapshot()) && Files.exists(folder.snapshot())) {
      LOG.warn(
          "{} takes the place of the snapshot, which is kept as {}",
          file,
          folder.setAside(folder.snapshot()));
    }
    try (FileChannel channel = FileChannel.open(file)) {
      load(new Frames.Reader(channel, channel.size()));
    } catch (AccessDeniedException e) {
      throw new SnapshotException(
          file + " may not be read; start the node as its owner, or move it away");
    } catch (Unusable unusable) {
      host.store().databases().clearAll();
      LOG.warn(
          "Discarding {}: {}. The node starts empty{}", file, unusable.getMessage(), discard());
    }
  }

  private void load(Frames.Reader frames) throws IOException {
    long began = System.nanoTime();
    SnapshotHeader header = SnapshotHeader.readFrom(frames);
    marker = new RingMarker(header.marker());
    Moment now = Moment.now(host.wallClock());
    String claimed = file.equals(folder.accepted()) ? header.run() : vet(header, now);
    long setBack = now.setBackSince(header.saved());
    long due = header.flushAt() == NO_FLUSH ? NO_FLUSH : header.flushAt() - setBack;
    Store store = host.store();
    store.reserve(header.items(), header.bytes());
    long refused =
        ItemLoader.loadAll(
            host, frames, new ItemLoader.Times(now.wallMillis(), setBack, due <= now.wallMillis()));
    noteLosses(header, refused, store.stats().evictions());
    marker.putInto(store);
    run = claimed;
    flushAt = due <= now.wallMillis() ? NO_FLUSH : due;
    LOG.info(
        "Restored {} items from {} in {} ms",
        store.stats().items(),
        file,
        (System.nanoTime() - began) / 1_000_000);
  }

  /** Returns the run to claim the data for. */
  private String vet(SnapshotHeader header, Moment now) throws IOException {
    if (!header.address().equals(host.address())) {
      throw new Unusable(
          "it is of the node at %s, and this one is at %s"
              .formatted(header.address().replaceAll("\\p{Cntrl}", "?"), host.address()));
    }
    long age = now.millisSince(header.saved());
    boolean awaitsOperator = marker.isOfAStore() && marker.isOfAnotherRunThan(host.run());
    String doubt;
    if (!folder.isSealed()) {
      doubt = "it is a copy, has been changed, or has been served before";
    } else if (age < 0) {
      doubt = "the clock has been set back, so its age is unknown";
    } else if (age > maxAge.toMillis() && !awaitsOperator) {
      doubt = "it is %d s old, and the limit is %d s".formatted(age / 1000, maxAge.toSeconds());
    } else {
      return header.run();
    }
    if (!awaitsOperator) {
      throw new Unusable(doubt);
    }
    LOG.warn(
        "{} is in doubt: {}. It is a store's, so it waits for 'ringway ring accept' or 'wipe'",
        file,
        doubt);
    return DOUBTFUL_RUN;
  }

  private void noteLosses(SnapshotHeader header, long refused, long evicted) {
    boolean hasShrunk = host.store().settings().memoryBytes() < header.memoryBytes();
    if (marker.isOfAStore() && (refused > 0 || (evicted > 0 && hasShrunk))) {
      throw new SnapshotException(
          ("%s is a store's, and %d of its items have no room; start the node with its earlier memory"
                  + " (%d MiB) and largest value, or move the file away to start empty")
              .formatted(file, refused + evicted, header.memoryBytes() >> 20));
    }
    if (refused > 0) {
      LOG.warn(
          "{} items of {} are left out: they are above the largest value, or pinned keys without room",
          refused,
          file);
    }
    if (evicted > 0) {
      LOG.warn(
          "{} items of {} had no room and were evicted. It was saved with {} MiB of memory",
          evicted,
          file,
          header.memoryBytes() >> 20);
    }
    // A full node loses a few to any restart, since its keys fall to other shards.
    isPartial = refused > 0 || (evicted > 0 && (hasShrunk || marker.isOfAStore()));
  }

  /** Makes sure that what was loaded is never loaded again. Call it before serving. */
  void consume() throws IOException {
    if (!Files.exists(file)) {
      folder.eraseSeal();
    } else if (isPartial && !marker.isOfACache()) {
      LOG.warn(
          "The whole snapshot is kept as {}; delete it if you do not need it",
          folder.setAside(file));
    } else {
      folder.delete(file);
    }
  }

  /** Returns the end of the message. */
  private String discard() throws IOException {
    if (marker.isOfACache()) {
      folder.delete(file);
      return "";
    }
    return ". The file is kept as %s: delete it or, to serve it anyway, rename it to %s and restart"
        .formatted(folder.setAside(file), folder.accepted().getFileName());
  }
}
