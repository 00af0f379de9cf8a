package dev.ringway.app.cli;

import java.io.FileDescriptor;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Standard output that remembers a failed write, which {@code System.out} would hide. */
public final class StandardOutput extends OutputStream {
  private static final int FILE_TYPE = 0xf000;
  private static final int PIPE = 0x1000;
  private static final int SOCKET = 0xc000;

  private final FileOutputStream out = new FileOutputStream(FileDescriptor.out);
  private @Nullable IOException failure;

  @Override
  public void write(int one) throws IOException {
    write(new byte[] {(byte) one}, 0, 1);
  }

  @Override
  public void write(byte[] bytes, int offset, int length) throws IOException {
    try {
      out.write(bytes, offset, length);
    } catch (IOException e) {
      failure = e;
      throw e;
    }
  }

  public boolean hasFailed() {
    return failure != null;
  }

  /** Says why output was lost. A reader that has had enough, such as {@code head}, is no fault. */
  public Optional<String> fault() {
    return failure == null || isPipe()
        ? Optional.empty()
        : Optional.of(
            "cannot write to standard output (%s); check where it leads"
                .formatted(failure.getMessage()));
  }

  /** The message of the failure would tell too, but it is in the user's language. */
  private static boolean isPipe() {
    try {
      int type = (Integer) Files.getAttribute(Path.of("/dev/stdout"), "unix:mode") & FILE_TYPE;
      return type == PIPE || type == SOCKET;
    } catch (IOException closed) {
      return false;
    }
  }
}
