package dev.ringway.store;

import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.concurrent.CompletableFuture;
import org.jspecify.annotations.Nullable;

/**
 * Takes a shard's memory from the system. Zeroing a chunk takes tens of milliseconds, so that is
 * done ahead, on another thread. Guarded by the shard's lock.
 */
final class Chunks {
  private @Nullable CompletableFuture<@Nullable ByteBuffer> ordered;

  static ByteBuffer allocateAligned(int bytes) {
    ByteBuffer buffer = ByteBuffer.allocateDirect(bytes + Pages.LINE_BYTES);
    int start = Pages.LINE_BYTES - buffer.alignmentOffset(0, Pages.LINE_BYTES);
    return buffer.slice(start, bytes).order(ByteOrder.LITTLE_ENDIAN);
  }

  /** Says how large the next {@link #take} will be. A lack of memory shows only there. */
  void order(int bytes) {
    if (ordered == null) {
      ordered =
          CompletableFuture.supplyAsync(() -> allocateAligned(bytes))
              .handle((chunk, lack) -> chunk);
    }
  }

  ByteBuffer take(int bytes) {
    ByteBuffer ready = ordered == null ? null : ordered.join();
    ordered = null;
    return ready != null ? ready : allocateAligned(bytes);
  }
}
