package dev.ringway.benchmarks.web;

import java.time.Duration;

/** What a load generator got in one run. */
public record Replies(long count, Duration wall, double p99Micros) {}
