/**
 * Pipelined connections to a ring of cache servers.
 *
 * <p>A {@link dev.ringway.pool.Pool} is a ring with its settings. Each socket thread opens its own
 * {@link dev.ringway.pool.Lane} to it, with one {@link dev.ringway.pool.ServerLink} for each
 * server. A link merges the requests of all callers on that thread into one write, and hands each
 * reply, or the reason for its absence, to a {@link dev.ringway.pool.ReplyListener}.
 */
@NullMarked
package dev.ringway.pool;

import org.jspecify.annotations.NullMarked;
