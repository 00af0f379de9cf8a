/** Starts each supported broker in a process of its own, for tests and benchmarks. */
@NullMarked
package dev.ringway.brokers;

import org.jspecify.annotations.NullMarked;
