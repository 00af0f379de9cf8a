/**
 * Checks what a cache promises, from what its clients saw.
 *
 * <p>A {@link dev.ringway.testkit.history.Load} runs clients that share keys, through any number of
 * {@link dev.ringway.testkit.history.Door}s, and records each {@link
 * dev.ringway.testkit.history.Operation}. The {@link dev.ringway.testkit.history.Checker} turns
 * that history into a {@link dev.ringway.testkit.history.Verdict}. It knows nothing of Ringway, so
 * it judges any server or proxy. Which violations a fault excuses is for the test to say.
 *
 * <pre>{@code
 * try (Load load = Load.seed(List.of(Door.memcached(port1), Door.resp(port2)), 1)) {
 *   load.start();
 *   // Change the ring, or break something.
 *   load.finish();
 *   assertThat(load.verdict().violations()).isEmpty();
 * }
 * }</pre>
 *
 * <p>An {@link dev.ringway.testkit.history.EndlessLoad} runs for hours among any faults. It forgets
 * what it has judged, and looks only for what no fault excuses.
 */
@NullMarked
package dev.ringway.testkit.history;

import org.jspecify.annotations.NullMarked;
