/**
 * What lets {@code ringway router} be started and signalled as twemproxy is.
 *
 * <p>{@link dev.ringway.app.twemproxy.TwemproxyFlags} has the flags, and the rest carries them out.
 */
@NullMarked
package dev.ringway.app.twemproxy;

import org.jspecify.annotations.NullMarked;
