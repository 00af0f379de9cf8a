/**
 * Sockets for Ringway's servers and clients, on the fastest Netty transport that the system has.
 *
 * <p>{@link dev.ringway.transport.EventLoops} owns the threads. A {@link
 * dev.ringway.transport.Listener} accepts connections and {@link dev.ringway.transport.Loop} dials
 * them. Either way a {@link dev.ringway.transport.Session} gets the bytes of one {@link
 * dev.ringway.transport.Connection} as plain arrays, on one thread. No Netty type leaves this
 * package, except through {@link dev.ringway.transport.Pipelines}.
 *
 * <p>{@link dev.ringway.transport.ServerTls} and {@link dev.ringway.transport.ClientTls} put TLS
 * under a connection, and its session notices nothing of that.
 */
@NullMarked
package dev.ringway.transport;

import org.jspecify.annotations.NullMarked;
