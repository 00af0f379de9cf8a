/**
 * Messaging in the {@code ringway} command: {@code ringway queue}, the broker that {@code up} runs,
 * and what stands behind the edge's queue routes.
 */
@NullMarked
package dev.ringway.app.queue;

import org.jspecify.annotations.NullMarked;
