/**
 * How a ring changes and fails over while it serves. Nothing here does I/O or reads a clock of its
 * own: the pool, the coordinator's client and the handover are shells around these classes.
 *
 * <p>A {@link dev.ringway.ring.change.RingState} is one epoch. {@link
 * dev.ringway.ring.change.Changes} begins and aborts a change, and the {@link
 * dev.ringway.ring.change.Leader} takes it through each {@link dev.ringway.ring.change.Step} by
 * handing out {@link dev.ringway.ring.change.Task}s. A {@link dev.ringway.ring.change.Party} holds
 * a {@link dev.ringway.ring.change.Lease} on a {@link dev.ringway.ring.change.View}, which routes
 * keys, and leaves it by a {@link dev.ringway.ring.change.Drain}. The simulation in the tests has a
 * small model of each shell.
 *
 * <h2>Invariants</h2>
 *
 * <ol>
 *   <li>A key is trusted on its source until <i>release</i>, and on its destination from
 *       <i>gather</i>. A server is cleaned of a key before it is trusted with it.
 *   <li>A trusted copy is current or absent. Two exist only within a move, and are then equal,
 *       since a command waits for the delete at the source.
 *   <li>An epoch is <i>settled</i> once no lease of an earlier one holds. Keys move only after
 *       <i>gather</i> has settled, heirs take over only after the fence has, and a leader touches
 *       keys only after an epoch that names it has.
 *   <li>Settling always takes a whole lease, even if every party has acknowledged: one that lives
 *       on markers is registered nowhere. Acknowledgements add that its requests were answered.
 *   <li>Any half of an epoch's voters meets the majority that settles a later one. The voters
 *       change only at <i>release</i>, which settles on a majority of the old and of the new.
 *   <li>A failover is no step, but runs beside the change, which waits: fence, settle, clean the
 *       heirs, mark the server out on both sides of the change.
 *   <li>A node's snapshot is trusted only if its run is the recorded one, and only once the new run
 *       is recorded in its place. A fence drops that node's record, and a change drops all.
 * </ol>
 *
 * <h2>What the coordinator's shell guarantees</h2>
 *
 * <ul>
 *   <li>A state is stored only by compare-and-set on the epoch before it. Only stored states reach
 *       a party, a leader or a marker.
 *   <li>A renewal returns a state at least as new as the one stored when it was sent. In ZooKeeper
 *       that is a read after a write of the same session; a plain read or a sync is not enough.
 * </ul>
 *
 * <h2>What a party's shell guarantees</h2>
 *
 * <ul>
 *   <li>It routes by {@code party.lease().view()} alone, and never rehashes or resends.
 *   <li>A request keeps the lease that routed it. It is sent only while that lease holds, and its
 *       reply counts only if that lease still holds. Otherwise a write fails, as does a store's
 *       read. Renew about four times in a lease, so that requests outlive a change of epoch.
 *   <li>A key takes one connection to a server, in order. After a change of epoch it waits for its
 *       {@code Drain.blockerOf}. The party acknowledges an epoch when all that {@code
 *       Drain.waitsFor} is answered or disconnected.
 *   <li>It announces its epoch on each connection to a server ({@code CLIENT SETNAME}): first of
 *       all, with the reply awaited before any lease is checked, and again at each change of epoch.
 *       No request follows the announcement of a later epoch than its own. So {@code CUT_OFF} can
 *       stop the late write of a paused party, which could start a second, partial copy of a
 *       counter or hash that has moved.
 *   <li>A marker that is missing, a placeholder, or from another run of the server is no vote. A
 *       missing one is put back in two steps: add a placeholder; then, if the lease holds on the
 *       reply, CAS the state over it. A plain add could land late, and revive an old epoch.
 * </ul>
 *
 * <h2>What the leader's shell guarantees</h2>
 *
 * <ul>
 *   <li>It has a {@code Party} of its own, and passes that one's state to {@code decide}. Losing
 *       the election stops {@code decide}, but the handover serves on while {@code mayAct}.
 *   <li>The handover runs one job at a time for each key. A job takes the newest lease when it
 *       starts, whatever the sender's epoch, and stops as soon as {@code mayAct} denies that lease.
 *       It moves the key from {@code sourceOf}, if any, and then runs the command on {@code
 *       ownerOf}. A move is a read, a copy that never overwrites, and a delete, each after the
 *       reply to the last. A refused copy ends the job.
 *   <li>A job ends on a reply, a lost connection, or when the view no longer {@code uses} the
 *       server; never on a timeout. {@code Task} says which jobs a task waits for.
 *   <li>Before a new connection touches or lists keys, it ends at the server all earlier
 *       connections of this and earlier leaders, and then asks {@code mayAct}. Where connections
 *       cannot be ended, as on memcached, each copy and delete must be a CAS that fails if it comes
 *       late.
 *   <li>A server that restarted with old data is reported as failed until it is out, and no
 *       connection uses that data, unless the state {@code vouchesFor} its run. It is not emptied
 *       while any run is recorded at its address.
 * </ul>
 */
@NullMarked
package dev.ringway.ring.change;

import org.jspecify.annotations.NullMarked;
