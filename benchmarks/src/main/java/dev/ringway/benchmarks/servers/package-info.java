/**
 * The processes under test: how each {@link dev.ringway.benchmarks.servers.Cache} is started, which
 * {@link dev.ringway.benchmarks.servers.Cores} it runs on, and its {@link
 * dev.ringway.benchmarks.servers.Usage} of CPU and memory.
 */
@NullMarked
package dev.ringway.benchmarks.servers;

import org.jspecify.annotations.NullMarked;
