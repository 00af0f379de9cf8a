/**
 * The messages of an edge route that queues its requests. A consumer takes each {@link
 * dev.ringway.messaging.http.QueuedRequest} and returns a {@link
 * dev.ringway.messaging.http.QueuedResponse}, which the edge shows at the request's result URL.
 */
@NullMarked
package dev.ringway.messaging.http;

import org.jspecify.annotations.NullMarked;
