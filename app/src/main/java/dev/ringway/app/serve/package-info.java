/**
 * The commands that serve, and their flags.
 *
 * <p>Each turns flags or a file into a {@link dev.ringway.app.process.Launch}. {@link
 * dev.ringway.app.serve.CheckCommand} has one of them do so, and starts nothing.
 */
@NullMarked
package dev.ringway.app.serve;

import org.jspecify.annotations.NullMarked;
