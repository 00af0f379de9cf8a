package dev.ringway.ring.change;

import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What the leader does now. With neither part, it waits.
 *
 * @param publish a state to store, if the stored one is still the epoch before it; it is proposed
 *     again until the leader sees a newer epoch
 * @param start tasks to begin; one is given again only after it was reported as failed
 */
public record Decision(@Nullable RingState publish, List<Task> start) {}
