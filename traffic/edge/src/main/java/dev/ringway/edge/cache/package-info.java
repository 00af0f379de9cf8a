/**
 * A shared HTTP cache (RFC 9111). {@link dev.ringway.edge.cache.HttpCache} is the way in.
 *
 * <pre>
 * request -> CacheLayer -+-> Bypass: other methods, which may invalidate
 *                        +-> Hits: fresh, whole and small; one lookup, one copy
 *                        +-> Visit -+-> stored: 304, range, pieces, stale ----------+
 *                                   +-> Meeting: waits for another's head -> Offer -+-> Delivery
 *                                   +-> Fetch -+-> Fill -> Content -> store --------+
 *                                              +-> not storable: passed on as it comes
 * </pre>
 *
 * <ul>
 *   <li><b>Rules</b>, without state: {@code Directives}, {@code Admission}, {@code Freshness},
 *       {@code Question}, {@code Vary}, {@code Steering}, {@code Validation}, {@code Portion}.
 *   <li><b>Stored form:</b> {@code Label} and {@code Entry}; {@code Variants} under a URL whose
 *       responses vary; {@code Content} for the pieces of a long body. Any item may be evicted at
 *       any time, so nothing whose loss would bring a response back is kept in the store.
 *   <li><b>Purges:</b> {@code Purges} in one edge, {@link dev.ringway.edge.cache.PurgeRelay}
 *       between edges.
 * </ul>
 */
@NullMarked
package dev.ringway.edge.cache;

import org.jspecify.annotations.NullMarked;
