package dev.ringway.app.admin;

import java.util.List;

/**
 * The answer to {@code GET /process}.
 *
 * @param queues whether the process knows a broker, and so serves {@code /queues}
 */
public record ProcessReport(
    String version,
    String startedAt,
    long uptimeSeconds,
    boolean tokenNeeded,
    boolean ready,
    List<String> notReady,
    List<String> pools,
    List<String> nodes,
    List<String> balancers,
    boolean queues) {}
