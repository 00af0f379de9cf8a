/**
 * The {@code messaging} suite. {@code MessagingSuite} starts each broker in turn. {@code
 * Throughput} races Ringway's {@code Pipeline} against those of its peers, {@code Burst} sends more
 * than a database may take, and {@code Scaling} adds consumers.
 */
@NullMarked
package dev.ringway.benchmarks.messaging;

import org.jspecify.annotations.NullMarked;
