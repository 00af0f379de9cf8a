package dev.ringway.edge.server;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.netty.util.concurrent.DefaultThreadFactory;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.ArrayBlockingQueue;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.Executors;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicLong;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Writes lines on a thread of its own. A slow disk costs lines, which are counted, and no request.
 * The file is opened for each batch, so it can be rotated without a signal.
 */
public final class LogFile implements AutoCloseable {
  public static final Path STANDARD_OUTPUT = Path.of("-");

  private static final Logger LOG = LoggerFactory.getLogger(LogFile.class);
  private static final int MAX_WAITING_CHARS = 16 << 20;
  private static final int MAX_WAITING_LINES = 65_536;
  private static final long PERIOD_MILLIS = 100;

  private final BlockingQueue<String> waiting = new ArrayBlockingQueue<>(MAX_WAITING_LINES);
  private final AtomicLong waitingChars = new AtomicLong();
  private final AtomicLong dropped = new AtomicLong();
  private final ScheduledExecutorService writer =
      Executors.newSingleThreadScheduledExecutor(new DefaultThreadFactory("edge-log", true));
  private volatile @Nullable Path file;
  private boolean failing;

  /**
   * Creates the file if it is not there.
   *
   * @throws IllegalArgumentException with the cause and the fix
   */
  public static void checkWritable(Path file) {
    try {
      append(file, "");
    } catch (IOException unfit) {
      throw new IllegalArgumentException(
          "the access log %s cannot be written; choose a file in a folder that exists and is yours"
              .formatted(file),
          unfit);
    }
  }

  @SuppressWarnings("FutureReturnValueIgnored") // it runs until the writer is shut down
  public synchronized void writeTo(Path newFile) {
    if (file == null) {
      writer.scheduleWithFixedDelay(this::flush, 0, PERIOD_MILLIS, TimeUnit.MILLISECONDS);
    }
    file = newFile;
  }

  public void add(String line) {
    if (waitingChars.get() < MAX_WAITING_CHARS && waiting.offer(line)) {
      waitingChars.addAndGet(line.length());
    } else {
      dropped.incrementAndGet();
    }
  }

  public long dropped() {
    return dropped.get();
  }

  private synchronized void flush() {
    List<String> lines = new ArrayList<>();
    Path target = file;
    if (target == null || waiting.drainTo(lines) == 0) {
      return;
    }
    String text = String.join("\n", lines) + "\n";
    waitingChars.addAndGet(lines.size() - (long) text.length());
    try {
      append(target, text);
      failing = false;
    } catch (IOException error) {
      dropped.addAndGet(lines.size());
      if (!failing) {
        LOG.warn("Lines of the access log are lost until it can be written: {}", error.toString());
      }
      failing = true;
    }
  }

  private static void append(Path file, String text) throws IOException {
    if (file.equals(STANDARD_OUTPUT)) {
      System.out.print(text);
      return;
    }
    try (OutputStream out =
        Files.newOutputStream(file, StandardOpenOption.CREATE, StandardOpenOption.APPEND)) {
      out.write(text.getBytes(UTF_8));
    }
  }

  @Override
  public void close() {
    writer.shutdown();
    flush();
  }
}
