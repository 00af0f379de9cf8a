/**
 * Joins messages to database transactions, in SQL that PostgreSQL and H2 share.
 *
 * <p>An {@link dev.ringway.messaging.jdbc.Inbox} gives a message one effect, however often it is
 * delivered. An {@link dev.ringway.messaging.jdbc.Outbox} sends a message if and only if a
 * transaction commits: its {@code Relay} takes one of the {@code Claims}, and sends that shard's
 * {@code StoredEvents} in a {@code Round}. {@link dev.ringway.messaging.jdbc.KeyVersions} keeps an
 * older write from going over a newer one.
 *
 * <p>Each has a script among the resources, which {@code Schema} runs once. All times are the
 * database's, so the clocks of processes do not matter.
 */
@NullMarked
package dev.ringway.messaging.jdbc;

import org.jspecify.annotations.NullMarked;
