package dev.ringway.app.admin;

import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The answer to {@code GET /edge}, {@code /dns} or {@code /l4}, and to a reload. */
public record BalancerReport(
    List<String> listeners,
    Map<String, Long> figures,
    Map<String, Long> cache,
    List<BackendReport> backends) {

  /** One backend, whose state is up, draining or down. Only the edge has the counts. */
  public record BackendReport(
      String group,
      String name,
      String url,
      int weight,
      String state,
      @Nullable Integer inFlight,
      @Nullable Long requests,
      @Nullable Long failures,
      @Nullable String lastFailure) {}
}
