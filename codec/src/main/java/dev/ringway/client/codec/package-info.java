/**
 * Turns values into bytes and back. {@link dev.ringway.client.codec.Codecs} has the usual ones. The
 * package depends on nothing else in Ringway.
 */
@NullMarked
package dev.ringway.client.codec;

import org.jspecify.annotations.NullMarked;
