/**
 * The active health checks of the edge, the DNS server and the kernel balancer.
 *
 * <p>{@link dev.ringway.check.HealthChecks} sends a {@link dev.ringway.check.Probe} to each backend
 * of a group in rounds. The edge, which chooses a backend for each request, uses it directly. The
 * other two publish a list of backends, and {@link dev.ringway.check.WatchedGroups} tells them
 * whenever that list should change.
 */
@NullMarked
package dev.ringway.check;

import org.jspecify.annotations.NullMarked;
