/**
 * What runs inside the JVM of a client library under test. Each {@code Library} has an {@code
 * Adapter}, a {@code Workload} makes the same calls on any of them, and a {@code ClientProcess}
 * runs one whenever the suite asks.
 */
@NullMarked
package dev.ringway.benchmarks.clients;

import org.jspecify.annotations.NullMarked;
