/**
 * A cache that every member holds whole. Begin at {@link dev.ringway.replicated.ReplicatedMember}.
 *
 * <p>Inside there are three layers.
 *
 * <ul>
 *   <li>The data: a {@code Table} of entries, and the {@code History} of the writes that it has
 *       seen. Together they tell a deleted entry from one that never arrived.
 *   <li>The protocol, which has no I/O and no threads: each member is a {@code Replica}. In every
 *       view the first member also runs a {@code Sync}, which makes all tables equal, and then the
 *       {@code Sequencer}, which orders the writes. {@code Message} lists what they say, and {@code
 *       Wire} is its format.
 *   <li>The network: {@code Group} takes views and reliable delivery from JGroups, whose {@code
 *       Stack} runs over {@code TlsSockets}. Only holders of the {@code ClusterKey} can open those.
 * </ul>
 */
@NullMarked
package dev.ringway.replicated;

import org.jspecify.annotations.NullMarked;
