/**
 * Who owns a key. Nothing here does I/O.
 *
 * <p>Start at {@link dev.ringway.ring.Ring}: a list of servers and a {@link
 * dev.ringway.ring.Placement}. A lookup takes the key's hash tag, hashes it to 32 bits with a
 * {@link dev.ringway.ring.KeyHash}, and hands the hash to the layout that the {@link
 * dev.ringway.ring.Distribution} built: {@code Rendezvous} (the default), a {@code Continuum} of
 * points (the classic ring and the ketama family) or {@code Modulo}.
 */
@NullMarked
package dev.ringway.ring;

import org.jspecify.annotations.NullMarked;
