/**
 * The command line. It only wires the other modules together.
 *
 * <p>{@link dev.ringway.app.Main} picks a command, and {@code cli} has what all commands share.
 * Those in {@code serve} turn flags or a file into what {@code process} starts. Those in {@code
 * ring} and {@code balancer} talk to such a process through its admin API.
 */
@NullMarked
package dev.ringway.app;

import org.jspecify.annotations.NullMarked;
