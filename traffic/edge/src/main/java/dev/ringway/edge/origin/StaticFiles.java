package dev.ringway.edge.origin;

import dev.ringway.edge.http.Handler;
import dev.ringway.edge.http.Request;
import dev.ringway.edge.http.ResponseSink;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;

/** Serves the files of a directory, with validators and ranges. It lists no folder. */
public final class StaticFiles implements Handler {
  private final Root root;
  private final String cacheControl;

  /**
   * Checks that the directory is there.
   *
   * @param indexNames the files that stand for their folder, in order of preference
   * @param maxAge how long caches and browsers may keep a file without asking again
   */
  public StaticFiles(Path directory, List<String> indexNames, Duration maxAge) {
    if (!Files.isDirectory(directory)) {
      throw new IllegalArgumentException(
          "%s is not a directory; name the one that holds the static files".formatted(directory));
    }
    root =
        new Root(
            directory.toAbsolutePath(), indexNames.stream().map(FileName::checkIndexName).toList());
    cacheControl = FileHeaders.cacheControl(maxAge);
  }

  @Override
  public void handle(Request request, ResponseSink response) {
    FileName name = FileName.orRefuse(request, response);
    if (name != null) {
      new Transfer(request, response, cacheControl).start(root, name);
    }
  }
}
