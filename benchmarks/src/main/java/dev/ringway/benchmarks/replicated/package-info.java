/**
 * The replicated cache beside the ring, as the number of application servers grows. {@code
 * ReplicatedSuite} adds servers to each {@code Tier}, and measures it under a {@code Load}.
 */
@NullMarked
package dev.ringway.benchmarks.replicated;

import org.jspecify.annotations.NullMarked;
