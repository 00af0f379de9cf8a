/**
 * A node's contents across a restart. docs/restarts.md describes the file.
 *
 * <p>{@link dev.ringway.node.restart.WarmRestart} is what the node calls. A {@code Restoration}
 * decides what becomes of the file that the {@code SnapshotFolder} has. That file is a row of
 * checksummed {@code Frames}: a {@code SnapshotHeader}, and then what the {@code ItemWriter} writes
 * and the {@code ItemLoader} reads. The {@code RingMarker} is all that a node knows of its ring,
 * whose leader has the last word on a snapshot.
 */
@NullMarked
package dev.ringway.node.restart;

import org.jspecify.annotations.NullMarked;
