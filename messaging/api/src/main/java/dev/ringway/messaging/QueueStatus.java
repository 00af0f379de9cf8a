package dev.ringway.messaging;

import java.time.Duration;

/**
 * A queue or subscription as the broker sees it.
 *
 * @param name the queue's name, or {@code TOPIC/SUBSCRIPTION}
 * @param depth messages that are not acknowledged yet
 * @param oldestAge of the oldest message that the broker shows; zero if there is none
 */
public record QueueStatus(String name, long depth, Duration oldestAge, long deadLetters) {}
