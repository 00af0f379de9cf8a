/**
 * Ring state, registration and election in ZooKeeper.
 *
 * <p>A process opens one {@link dev.ringway.cluster.Coordinator}, founds or reads each pool's ring,
 * and joins it, which gives a {@link dev.ringway.cluster.RingRecord}. {@code PoolPaths} lists the
 * nodes. The state and the lease use ZooKeeper's own calls, since they must know which session did
 * what; the watch and the election are Curator's.
 */
@NullMarked
package dev.ringway.cluster;

import org.jspecify.annotations.NullMarked;
