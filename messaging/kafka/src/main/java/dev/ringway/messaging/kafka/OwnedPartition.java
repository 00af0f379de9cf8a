package dev.ringway.messaging.kafka;

import dev.ringway.messaging.spi.Delivery;
import java.util.Objects;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.apache.kafka.clients.consumer.OffsetAndMetadata;
import org.jspecify.annotations.Nullable;

/**
 * One partition, from its assignment to a receiver until it is taken away.
 *
 * <p>Confined to the polling thread. Acknowledgements reach it through a queue, so a commit never
 * has a key's later message without its earlier ones.
 */
final class OwnedPartition {
  private static final byte[] NO_VALUE = {};

  private final Queue<Fetched> acknowledged = new ConcurrentLinkedQueue<>();
  private final DoneOffsets done;
  private final long inheritedOffset;
  private final int inheritedCrashes;
  private long nextOffset;
  private int unfinished;
  private boolean started;
  private boolean changed;

  OwnedPartition(Progress inherited) {
    done = inherited.done();
    inheritedOffset = done.firstOpen();
    inheritedCrashes = inherited.crashes();
    nextOffset = inheritedOffset;
  }

  /** Returns false if the log has started over, as when its topic was deleted and made again. */
  boolean follows(ConsumerRecord<byte[], byte[]> record) {
    return record.offset() >= nextOffset;
  }

  /** Returns the record as a delivery, or null if an earlier owner finished it. */
  @Nullable Delivery accept(ConsumerRecord<byte[], byte[]> record) {
    long offset = record.offset();
    // Offsets that were trimmed, or that hold no record, must not keep the commit back.
    done.addRange(nextOffset, offset);
    nextOffset = offset + 1;
    if (done.contains(offset)) {
      return null;
    }
    unfinished++;
    changed = true;
    byte[] bytes = Objects.requireNonNullElse(record.value(), NO_VALUE);
    return new Fetched(offset, bytes, crashes() + 1);
  }

  boolean owns(Delivery delivery) {
    return delivery instanceof Fetched fetched && fetched.partition() == this;
  }

  /** Returns true once, when there is a first delivery. A crash from then on has to be counted. */
  boolean justStarted() {
    boolean first = !started && unfinished > 0;
    started |= first;
    return first;
  }

  /** Returns what to commit, or null if nothing has changed since the last call. */
  @Nullable OffsetAndMetadata nextCommit() {
    applyAcknowledgements();
    if (!changed) {
      return null;
    }
    changed = false;
    return new Progress(done, crashes() + (unfinished > 0 ? 1 : 0)).toCommit();
  }

  /** Returns the commit of an owner that leaves in good order, or null if it has had nothing. */
  @Nullable OffsetAndMetadata lastCommit() {
    applyAcknowledgements();
    return nextOffset == inheritedOffset ? null : new Progress(done, crashes()).toCommit();
  }

  void commitFailed() {
    changed = true;
  }

  private int crashes() {
    return done.firstOpen() == inheritedOffset ? inheritedCrashes : 0;
  }

  private void applyAcknowledgements() {
    for (Fetched each = acknowledged.poll(); each != null; each = acknowledged.poll()) {
      done.add(each.offset);
      unfinished--;
      changed = true;
    }
  }

  private final class Fetched implements Delivery {
    private final long offset;
    private final byte[] bytes;
    private final int count;

    Fetched(long offset, byte[] bytes, int count) {
      this.offset = offset;
      this.bytes = bytes;
      this.count = count;
    }

    OwnedPartition partition() {
      return OwnedPartition.this;
    }

    @Override
    public byte[] bytes() {
      return bytes;
    }

    @Override
    public int count() {
      return count;
    }

    @Override
    public void acknowledge() {
      acknowledged.add(this);
    }
  }
}
