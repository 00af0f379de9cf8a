/**
 * The proxy: any memcached or Redis client sees a pool of servers as one.
 *
 * <p>{@link dev.ringway.router.Router} opens the listeners. A {@code ClientSession} parses requests
 * and gives each a {@code Call} in its {@code ReplyQueue}, which keeps replies in request order.
 * The thread's {@code Dispatcher} passes the request's bytes to the server that owns its key, or
 * has a {@code Scatter} split it over several. Values are copied and never decoded. A request and
 * its reply stay on one thread from socket to socket.
 *
 * <p>A thread's {@code Switchboard} has a dispatcher for each database and version of RESP, and a
 * {@code RespClient} follows its client among them. It hands on what is more than one request to a
 * server: WATCH and EXEC to its {@code ClientTransactions}, a key that changes servers to a {@code
 * Transfer}, and SCRIPT and FUNCTION to {@code Scripts}. A {@link dev.ringway.router.Relay} is the
 * same router for the handover.
 *
 * <p>Each thread counts in its own {@code Meter}, which {@code PoolMeter} adds up for {@link
 * dev.ringway.router.PoolFigures}. Its {@code Sampler} follows a few keys from request to reply,
 * for hot keys, large keys and the hit rate at other sizes.
 */
@NullMarked
package dev.ringway.router;

import org.jspecify.annotations.NullMarked;
