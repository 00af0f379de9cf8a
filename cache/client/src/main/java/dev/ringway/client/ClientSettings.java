package dev.ringway.client;

import java.time.Duration;

/** What a {@link ClientBuilder} has settled, apart from the servers. */
record ClientSettings(ServerKind kind, Duration timeout, int maxPending, int maxValueBytes) {}
