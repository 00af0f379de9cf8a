package dev.ringway.app.config;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.catchThrowableOfType;

import dev.ringway.app.input.UserException;
import dev.ringway.router.Route;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.io.TempDir;

/** A base for tests that load a file of their own. */
abstract class ConfigFiles {
  @TempDir Path folder;

  Configuration load(byte[] content) {
    try {
      return ConfigurationFile.read(
          Files.write(folder.resolve("file.yml"), content), 2, Scope.EVERYTHING);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  Configuration load(String content) {
    return load(content.getBytes(UTF_8));
  }

  Route route(String content) {
    return load(content).routes().get(0);
  }

  /** Returns the message, or fails if the file loads. */
  String refusal(String content) {
    UserException refusal = catchThrowableOfType(UserException.class, () -> load(content));
    if (refusal == null) {
      throw new AssertionError("this was accepted:\n" + content);
    }
    return refusal.getMessage();
  }
}
