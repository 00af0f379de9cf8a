/**
 * Replays recorded cache traces to compare eviction policies.
 *
 * <p>{@link dev.ringway.benchmarks.traces.TraceReplay} runs each {@link
 * dev.ringway.benchmarks.traces.Trace} through the real store and through reference policies that
 * hold the same number of items.
 */
@NullMarked
package dev.ringway.benchmarks.traces;

import org.jspecify.annotations.NullMarked;
