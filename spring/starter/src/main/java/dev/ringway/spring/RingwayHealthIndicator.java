package dev.ringway.spring;

import dev.ringway.client.RingHealth;
import dev.ringway.client.RingwayClient;
import org.springframework.boot.health.contributor.Health;
import org.springframework.boot.health.contributor.HealthIndicator;
import org.springframework.boot.health.contributor.Status;

/**
 * Reports the ring. Unless it is required the status stays UP: all instances share the ring, so its
 * failure would take them all out of rotation, though each can still answer from its database.
 */
record RingwayHealthIndicator(RingwayClient client, boolean isRequired) implements HealthIndicator {
  @Override
  public Health health() {
    RingHealth ring = client.health();
    return Health.status(ring.isUsable() || !isRequired ? Status.UP : Status.DOWN)
        .withDetail("ring", ring.isWhole() ? "whole" : ring.isUsable() ? "degraded" : "down")
        .withDetail("answering", ring.answering())
        .withDetail("down", ring.down())
        .withDetail("changing", ring.isChanging())
        .withDetail("warm", client.isReady())
        .build();
  }
}
