package dev.ringway.edge.server;

import dev.ringway.edge.http.Handler;
import dev.ringway.edge.wire.Kinship;
import dev.ringway.transport.WebTls;
import java.net.InetSocketAddress;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * What a listener does. A reload replaces it, and each request takes the newest.
 *
 * @param forwardProxy whether clients name other servers, by absolute URLs and CONNECT
 * @param trusts whether a client is a proxy whose forwarding headers are believed
 */
public record Service(
    Handler handler,
    boolean forwardProxy,
    @Nullable WebTls tls,
    ClientLimits limits,
    Predicate<InetSocketAddress> trusts,
    @Nullable Kinship kinship,
    @Nullable AccessLog log) {}
