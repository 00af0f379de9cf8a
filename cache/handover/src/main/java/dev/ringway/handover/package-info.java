/**
 * The elected leader, which runs each change and failover of a ring.
 *
 * <p>Every coordinated router has a {@link dev.ringway.handover.Steward} for each pool, with one
 * thread of its own. While it is elected, its {@code Leadership} asks the state machine what to do,
 * and {@code Tasks} does it: it lists a server's keys on a worker thread, through {@code survey},
 * and hands them at the {@code Throttle}'s pace to the jobs in {@code move}. The {@code
 * FailureDetector} tells the state machine which servers have gone silent.
 */
@NullMarked
package dev.ringway.handover;

import org.jspecify.annotations.NullMarked;
