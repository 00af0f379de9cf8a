package dev.ringway.app.twemproxy;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.ringway.app.input.Origin;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.io.PrintStream;
import java.nio.file.Path;
import org.slf4j.LoggerFactory;

/** A log that can be rotated by renaming it. */
final class LogFile extends OutputStream {
  private final Path path;
  private OutputStream file;

  private LogFile(Path path) throws IOException {
    this.path = path;
    file = open(path);
  }

  static LogFile takeOverStandardError(Path path) {
    try {
      LogFile log = new LogFile(path);
      System.setErr(new PrintStream(log, true, UTF_8));
      return log;
    } catch (IOException e) {
      throw new Origin("-o")
          .problem(
              "cannot write %s; choose a file in a folder that exists and is yours"
                  .formatted(e.getMessage()));
    }
  }

  /** Keeps the old file if the new one cannot be opened. */
  void reopen() {
    try {
      swap(open(path)).close();
    } catch (IOException e) {
      LoggerFactory.getLogger(LogFile.class).warn("Cannot open the log again: {}", e.getMessage());
    }
  }

  private static OutputStream open(Path path) throws IOException {
    return new FileOutputStream(path.toFile(), /* append= */ true);
  }

  private synchronized OutputStream swap(OutputStream next) {
    OutputStream earlier = file;
    file = next;
    return earlier;
  }

  @Override
  public synchronized void write(int one) throws IOException {
    file.write(one);
  }

  @Override
  public synchronized void write(byte[] bytes, int offset, int length) throws IOException {
    file.write(bytes, offset, length);
  }
}
