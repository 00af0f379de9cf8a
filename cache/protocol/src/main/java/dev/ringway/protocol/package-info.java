/**
 * memcached's text protocol and RESP, read and written in place in byte arrays.
 *
 * <p>A {@link dev.ringway.protocol.RequestParser} marks where the arguments of a {@link
 * dev.ringway.protocol.Request} lie, and a {@link dev.ringway.protocol.ReplyScanner} where a reply
 * and its elements end. Neither copies nor allocates, and both pick up where they stopped when a
 * message arrives in pieces. {@link dev.ringway.protocol.MemcachedCommand} and {@link
 * dev.ringway.protocol.RespCommand} are the command tables. Replies go to an {@link
 * dev.ringway.protocol.Output}.
 */
@NullMarked
package dev.ringway.protocol;

import org.jspecify.annotations.NullMarked;
