/**
 * All behaviour, written once for every broker. Applications do not use it.
 *
 * <p>{@code Engine} ties it together. A send is packed into an {@code Envelope} by {@code Draft}
 * and passes {@code Sends}, which bounds and times it; {@code Requests} waits for results. A
 * consumer is a {@code ReceiveLoop} that fills a {@code Schedule}, from which {@code Worker}s take
 * what may run. {@code Outcomes} writes results and dead letters before a message is acknowledged,
 * and {@code CrashNotes} finds a message that kills its consumers.
 */
@NullMarked
package dev.ringway.messaging.engine;

import org.jspecify.annotations.NullMarked;
