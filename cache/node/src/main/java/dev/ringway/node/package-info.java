/**
 * The cache server: memcached's text protocol and RESP over the same keys.
 *
 * <p>{@link dev.ringway.node.Node} wires a store to its listeners. Bytes go from a {@code
 * ClientSession} to its thread's {@code Batch}, which parses all that has arrived, warms the memory
 * of every key, and then runs the requests in order through {@code MemcachedCommands} or {@code
 * RespCommands}. Both work on a {@code Keyspace}, the one set of operations on items, whose {@code
 * KeyLocks} lock each key in its turn. A transaction waits in its conversation until {@code
 * RespTransactions} runs it. The two replies that outlast their batch, a {@code Metadump} and
 * CLIENT KILL, hold their {@code Client} back meanwhile.
 *
 * <p>For a client's {@code Tracking}, the store's changes are matched in a {@code PrefixTable},
 * gathered in a {@code Feed}, and sent by the {@code Announcer} of that client's thread.
 */
@NullMarked
package dev.ringway.node;

import org.jspecify.annotations.NullMarked;
