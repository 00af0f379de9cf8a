package dev.ringway.router;

import dev.ringway.pool.Latency;
import dev.ringway.pool.ServerFigures;
import java.util.List;

/**
 * What one router has done for one pool since it started.
 *
 * @param requests commands of clients; one with many keys counts once
 * @param hits keys whose whole value was asked for and found
 * @param misses the other such keys, also those whose server failed
 * @param errors error replies of servers, and the {@code forwardErrors}
 * @param forwardErrors requests, or fragments, that no server answered
 * @param fragments the parts into which requests were split
 * @param clientConnections those open now
 * @param clientEofs connections that ended in order
 * @param clientErrors connections that broke, or that the router cut off
 * @param serverEjects how often a server was fenced
 */
public record PoolFigures(
    String pool,
    long requests,
    long hits,
    long misses,
    long errors,
    long timeouts,
    long forwardErrors,
    long fragments,
    long clientConnections,
    long clientsAccepted,
    long clientEofs,
    long clientErrors,
    long serverEjects,
    Latency latency,
    List<ServerFigures> servers) {}
