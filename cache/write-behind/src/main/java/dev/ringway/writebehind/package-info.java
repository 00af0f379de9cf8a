/**
 * A cache whose writes reach the database through a queue. Begin at {@link
 * dev.ringway.writebehind.WriteBehind}.
 *
 * <p>To the cache, queue and database together are one source that is never behind. The {@code
 * QueueWriter} makes it so: a load waits until its key has no write in the queue, so the client's
 * own guards against old values and crossing writers hold as they are.
 *
 * <ul>
 *   <li>Keys fall into 256 buckets. A bucket's {@code Command}s are handled in order, so once a
 *       {@code Barrier} is answered, the database has all earlier writes of its bucket.
 *   <li>A barrier waits behind the whole backlog. The bucket's {@code Ledger}, one cache entry,
 *       spares most loads that wait by listing the keys with writes under way. A mark on each key
 *       would not do, since an evicted mark looks like none. A lost ledger is noticed, and proves
 *       nothing until a barrier has passed.
 *   <li>The ledger also gives each write a version. The {@code Drainer} stores a write only if its
 *       version is the key's highest, and drops a cached value that disagrees.
 * </ul>
 */
@NullMarked
package dev.ringway.writebehind;

import org.jspecify.annotations.NullMarked;
