package dev.ringway.testkit;

import java.io.IOException;
import java.io.UncheckedIOException;

/** Spares tests the checked exceptions of I/O. */
final class Unchecked {
  interface Io<T> {
    T call() throws IOException;
  }

  interface Action {
    void run() throws IOException;
  }

  private Unchecked() {}

  static void run(Action action) {
    io(
        () -> {
          action.run();
          return action;
        });
  }

  static <T> T io(Io<T> action) {
    try {
      return action.call();
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
