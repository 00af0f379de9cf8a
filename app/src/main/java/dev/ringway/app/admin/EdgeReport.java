package dev.ringway.app.admin;

import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The answer to {@code GET /edge}, and to the orders that change what it shows. */
public record EdgeReport(
    List<String> listeners,
    Map<String, Long> figures,
    Map<String, Long> cache,
    List<BackendReport> backends) {

  /** One backend, whose state is up, draining or down. */
  public record BackendReport(
      String group,
      String name,
      String url,
      int weight,
      String state,
      int inFlight,
      long requests,
      long failures,
      @Nullable String lastFailure) {}
}
