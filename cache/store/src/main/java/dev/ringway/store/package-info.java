/**
 * The off-heap cache engine. It knows no protocol and does no I/O.
 *
 * <p>Build a {@link dev.ringway.store.Store} from {@link dev.ringway.store.StoreSettings}, and give
 * each thread a {@link dev.ringway.store.Cursor} to read and write with. The comment on {@code
 * Store} has the design.
 *
 * <p>Inside, a {@code Shard} joins the parts. {@code Pages} is its memory and {@code Item} the
 * layout of an item. {@code Index} finds items through {@code Bucket}s. A {@code Log} keeps them in
 * order, in {@code Segments}. {@code Reclaimer} makes room, as {@code Policy} and {@code
 * ExpirySchedule} advise. {@code PinnedShare} bounds the items that it must spare. {@link
 * dev.ringway.store.EvictionModel} runs a policy without any data.
 */
@NullMarked
package dev.ringway.store;

import org.jspecify.annotations.NullMarked;
