/**
 * What the edge suite runs: an {@code Origin} that serves {@code Pages}, the proxies in front of
 * it, and {@code Wrk} and {@code H2load}, which load a proxy's {@code Site} and check its replies.
 */
@NullMarked
package dev.ringway.benchmarks.web;

import org.jspecify.annotations.NullMarked;
