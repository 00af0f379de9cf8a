/**
 * The one interface of which the edge is made: a {@link dev.ringway.edge.http.Handler} answers a
 * {@link dev.ringway.edge.http.Request} into a {@link dev.ringway.edge.http.ResponseSink}. Routing,
 * the cache, the proxy and static files are handlers, and a layer is one that wraps another.
 *
 * <ul>
 *   <li><b>Thread.</b> Every call about one request is made on that request's loop. A handler is
 *       shared by all loops. Any call may be made from within another.
 *   <li><b>Buffers.</b> Whoever is handed a buffer must release it or hand it on, even after it has
 *       cancelled. It may be a slice of a large one, so copy what you keep.
 *   <li><b>Headers</b> belong to whoever is handed them, who may change them. They hold nothing
 *       that concerns only one connection. A {@code Content-Length} is the body's true length.
 *   <li><b>Ends.</b> A stream ends with one {@code end}, {@code ready} or {@code abort}, unless its
 *       sink cancels first. A body that was cut off ends with {@code abort}, always.
 * </ul>
 */
@NullMarked
package dev.ringway.edge.http;

import org.jspecify.annotations.NullMarked;
