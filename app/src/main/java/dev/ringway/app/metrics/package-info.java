/**
 * {@code GET /metrics}. Nothing is counted here: at each scrape {@link
 * dev.ringway.app.metrics.Metrics} has each source copy its figures onto a {@code Sheet}, which the
 * Prometheus client library writes out. Labels hold only configured names, never a key or a URL.
 */
@NullMarked
package dev.ringway.app.metrics;

import org.jspecify.annotations.NullMarked;
