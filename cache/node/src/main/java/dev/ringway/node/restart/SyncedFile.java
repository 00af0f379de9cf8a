package dev.ringway.node.restart;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.nio.channels.WritableByteChannel;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;

/** A file that another thread sends to the disk while it is written, so the last wait is short. */
final class SyncedFile implements WritableByteChannel {
  private static final long SYNC_BYTES = 32 << 20;

  private final FileChannel file;
  private CompletableFuture<Void> syncing = CompletableFuture.completedFuture(null);
  private long unsynced;

  SyncedFile(FileChannel file) {
    this.file = file;
  }

  @Override
  public int write(ByteBuffer bytes) throws IOException {
    int written = file.write(bytes);
    unsynced += written;
    if (unsynced >= SYNC_BYTES && syncing.isDone()) {
      awaitSync();
      unsynced = 0;
      syncing =
          CompletableFuture.runAsync(this::force, work -> new Thread(work, "ringway-sync").start());
    }
    return written;
  }

  void sync() throws IOException {
    awaitSync();
    file.force(true);
  }

  /** The kernel reports a failed write only once, so no earlier result may be dropped. */
  private void awaitSync() throws IOException {
    try {
      syncing.join();
    } catch (CompletionException failure) {
      throw failure.getCause() instanceof UncheckedIOException io
          ? io.getCause()
          : new IOException(failure);
    }
  }

  private void force() {
    try {
      file.force(false);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  @Override
  public boolean isOpen() {
    return file.isOpen();
  }

  @Override
  public void close() throws IOException {
    file.close();
  }
}
