/**
 * A process that serves, from its start to its stop.
 *
 * <p>A {@link dev.ringway.app.process.Launch} refuses what does not go together, and hands the rest
 * to {@code Servers}, which starts all of it or none of it and serves until a signal comes. {@code
 * Routing} starts the pools, and {@code AdminPort} serves what is {@code Running}.
 */
@NullMarked
package dev.ringway.app.process;

import org.jspecify.annotations.NullMarked;
