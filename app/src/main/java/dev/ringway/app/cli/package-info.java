/**
 * What all commands share.
 *
 * <p>{@link dev.ringway.app.cli.Flags} reads the values of flags. A command with a result prints it
 * through {@link dev.ringway.app.cli.Output}, as text or as JSON. {@link
 * dev.ringway.app.cli.Failures} turns whatever a command throws into a message and an exit code.
 * {@link dev.ringway.app.cli.HelpPage} ends each command's help with its examples. A command
 * reaches a running process through the {@link dev.ringway.app.cli.AdminClient}, and {@link
 * dev.ringway.app.cli.Words} words its numbers and tables.
 */
@NullMarked
package dev.ringway.app.cli;

import org.jspecify.annotations.NullMarked;
