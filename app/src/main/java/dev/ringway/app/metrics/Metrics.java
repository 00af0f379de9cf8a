package dev.ringway.app.metrics;

import dev.ringway.app.admin.Access;
import dev.ringway.app.admin.Content;
import dev.ringway.app.admin.Routes;
import java.util.List;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** The metrics of a process. The library is first loaded by the first scrape. */
public final class Metrics {
  private static final Logger LOG = LoggerFactory.getLogger(Metrics.class);

  /** Some part of the process that has figures. */
  public interface Source {
    void writeTo(Sheet sheet);
  }

  private final List<Source> sources;
  private boolean hasFailed;

  public Metrics(List<Source> sources) {
    this.sources = List.copyOf(sources);
  }

  public void addTo(Routes routes) {
    routes.get("/metrics", Access.FIGURES, request -> scrape());
  }

  /** One at a time, which bounds their work. A source that fails costs only its own figures. */
  synchronized Content scrape() {
    Sheet sheet = new Sheet();
    int failures = 0;
    for (Source source : sources) {
      try {
        source.writeTo(sheet);
      } catch (RuntimeException failure) {
        failures++;
        if (!hasFailed) {
          LOG.warn("Some metrics are missing: {}", failure.toString());
        }
      }
    }
    hasFailed = failures > 0;
    sheet.row().gauge("scrape_failures", failures, "Parts whose figures could not be read.");
    return sheet.finish();
  }
}
