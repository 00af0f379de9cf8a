/**
 * What a user typed, and where.
 *
 * <p>{@link dev.ringway.app.input.YamlFile} reads a file into {@link dev.ringway.app.input.Value}s
 * and {@link dev.ringway.app.input.Section}s, each of which knows its {@link
 * dev.ringway.app.input.Origin}. {@link dev.ringway.app.input.Parse} reads sizes, durations and
 * choices, for files and flags alike. Every mistake becomes a {@link
 * dev.ringway.app.input.UserException} that gives the place, the cause and the fix.
 */
@NullMarked
package dev.ringway.app.input;

import org.jspecify.annotations.NullMarked;
