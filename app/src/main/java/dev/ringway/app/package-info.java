/**
 * The command line. It only wires the other modules together.
 *
 * <p>{@link dev.ringway.app.Main} picks a command. {@code up}, {@code node} and {@code router} each
 * turn flags or a file into a {@link dev.ringway.app.config.Configuration} and hand it to {@code
 * Servers}, which starts all of it or none of it and serves until a signal comes. The {@code ring}
 * commands talk to such a process through its admin API.
 */
@NullMarked
package dev.ringway.app;

import org.jspecify.annotations.NullMarked;
