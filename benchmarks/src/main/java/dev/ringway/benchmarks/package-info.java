/**
 * Measures Ringway beside its peers. {@link dev.ringway.benchmarks.Benchmarks} is the command line,
 * and runs the suites of {@code speed}, {@code capacity} and {@code resize}. They start real
 * processes with {@code servers}, drive them with {@code load}, and hand their rows to {@code
 * report}.
 */
@NullMarked
package dev.ringway.benchmarks;

import org.jspecify.annotations.NullMarked;
