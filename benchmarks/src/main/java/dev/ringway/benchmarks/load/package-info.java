/**
 * A load generator that checks every byte it gets back. {@link dev.ringway.benchmarks.load.Traffic}
 * chooses the requests, a {@link dev.ringway.benchmarks.load.Dataset} makes their keys and values,
 * a {@link dev.ringway.benchmarks.load.Protocol} writes them and reads the replies, and {@link
 * dev.ringway.benchmarks.load.LoadGenerator} runs the connections as fast as they answer. {@link
 * dev.ringway.benchmarks.load.SteadyLoad} sends at a fixed rate instead, and keeps a {@link
 * dev.ringway.benchmarks.load.Timeline}.
 */
@NullMarked
package dev.ringway.benchmarks.load;

import org.jspecify.annotations.NullMarked;
