/**
 * The ways to balance HTTP, side by side in network namespaces: a {@code Topology} has the hosts, a
 * {@code Way} is one balancer, and the {@code Fetcher} is the client of them all.
 */
@NullMarked
package dev.ringway.benchmarks.l4;

import org.jspecify.annotations.NullMarked;
