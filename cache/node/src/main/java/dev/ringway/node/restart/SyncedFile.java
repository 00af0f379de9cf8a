package dev.ringway.node.restart;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.nio.channels.WritableByteChannel;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;

/**
 * A file whose three kinds of work overlap: the caller fills a block, a second thread gives the
 * last one to the kernel, and a third sends earlier ones to the disk.
 */
final class SyncedFile implements WritableByteChannel {
  private static final int BLOCK_BYTES = 1 << 20;
  private static final long SYNC_BYTES = 16 << 20;

  private interface Work {
    void run() throws IOException;
  }

  private final FileChannel file;
  private final ExecutorService threads =
      Executors.newFixedThreadPool(2, work -> new Thread(work, "ringway-save"));
  private ByteBuffer filling = ByteBuffer.allocateDirect(BLOCK_BYTES);
  private ByteBuffer spare = ByteBuffer.allocateDirect(BLOCK_BYTES);
  private CompletableFuture<Void> writing = CompletableFuture.completedFuture(null);
  private CompletableFuture<Void> syncing = CompletableFuture.completedFuture(null);
  private long unsynced;

  SyncedFile(FileChannel file) {
    this.file = file;
  }

  @Override
  public int write(ByteBuffer bytes) throws IOException {
    int length = Math.min(bytes.remaining(), filling.remaining());
    filling.put(bytes.slice(bytes.position(), length));
    bytes.position(bytes.position() + length);
    if (!filling.hasRemaining()) {
      writeBlock();
    }
    return length;
  }

  private void writeBlock() throws IOException {
    await(writing);
    if (unsynced >= SYNC_BYTES && syncing.isDone()) {
      await(syncing);
      unsynced = 0;
      syncing = start(() -> file.force(false));
    }
    ByteBuffer block = filling.flip();
    filling = spare.clear();
    spare = block;
    unsynced += block.remaining();
    writing =
        start(
            () -> {
              while (block.hasRemaining()) {
                file.write(block);
              }
            });
  }

  void sync() throws IOException {
    writeBlock();
    await(writing);
    await(syncing);
    file.force(true);
  }

  private CompletableFuture<Void> start(Work work) {
    return CompletableFuture.runAsync(
        () -> {
          try {
            work.run();
          } catch (IOException e) {
            throw new UncheckedIOException(e);
          }
        },
        threads);
  }

  /** The kernel reports a failed write only once, so no result may be dropped. */
  private static void await(CompletableFuture<Void> work) throws IOException {
    try {
      work.join();
    } catch (CompletionException failure) {
      throw failure.getCause() instanceof UncheckedIOException io
          ? io.getCause()
          : new IOException(failure);
    }
  }

  @Override
  public boolean isOpen() {
    return file.isOpen();
  }

  @Override
  public void close() throws IOException {
    threads.shutdown();
    file.close();
  }
}
