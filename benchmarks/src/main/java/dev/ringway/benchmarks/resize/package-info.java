/**
 * Growing from three servers to four. Each run starts a new {@link
 * dev.ringway.benchmarks.resize.Fleet}, behind a {@link dev.ringway.benchmarks.resize.Ring} or
 * twemproxy, or as a {@link dev.ringway.benchmarks.resize.ValkeyCluster}. {@link
 * dev.ringway.benchmarks.resize.ResizeSuite} lists what is measured.
 */
@NullMarked
package dev.ringway.benchmarks.resize;

import org.jspecify.annotations.NullMarked;
