/**
 * Routes that queue a POST and answer 202 with a URL for its result.
 *
 * <p>{@link dev.ringway.edge.queue.QueueingHandler} speaks HTTP and keeps the bounds. The broker
 * and the place for results are behind {@link dev.ringway.edge.queue.RequestQueue}, which whoever
 * starts the edge provides.
 */
@NullMarked
package dev.ringway.edge.queue;

import org.jspecify.annotations.NullMarked;
