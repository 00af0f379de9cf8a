/**
 * The soak: real processes in network namespaces, under seeded faults, for as long as asked.
 *
 * <p>{@link dev.ringway.system.soak.Soak} runs the rounds. In each, a {@link
 * dev.ringway.system.soak.Storm} carries out a {@link dev.ringway.system.soak.Schedule} on the
 * {@link dev.ringway.system.soak.Member}s of a {@link dev.ringway.system.soak.Site}, while {@link
 * dev.ringway.system.soak.Traffic} is judged. Then the ring must recover, and {@link
 * dev.ringway.system.soak.Growth} measures the processes that are never ended. Whatever fails the
 * run is a finding in the {@link dev.ringway.system.soak.Journal}.
 *
 * <p>This JVM is outside the network. It reaches routers and Java clients through unix sockets, so
 * the whole history is on one clock, and no partition hides a party from the checker.
 */
@NullMarked
package dev.ringway.system.soak;

import org.jspecify.annotations.NullMarked;
