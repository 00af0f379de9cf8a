package dev.ringway.ring.change;

import java.time.Duration;

/**
 * What a server said of itself, as the leader's own process judges it.
 *
 * @param epoch the newest that was known when the server was asked
 * @param restoredFrom the run whose snapshot it has loaded; empty if there is none, or if this
 *     process has used another run since
 * @param isTrusted whether this process uses the run's data
 * @param grace what it asks for when it stops; zero if it saves no snapshot
 */
public record RunReport(
    long epoch,
    String run,
    String restoredFrom,
    boolean isTrusted,
    Duration grace,
    boolean isStopping) {}
