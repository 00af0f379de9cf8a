/**
 * A social feed, of which any number of instances can run behind the edge.
 *
 * <p>{@link Posts} sends a post through a queue, stores it, and publishes it on a topic. {@link
 * Follows} publishes each change too. {@link Feeds} and {@link Notifications} subscribe to both.
 * {@link Feeds} also reads through the cache. Sessions need no code: {@code application.properties}
 * says where they are kept.
 */
@NullMarked
package dev.ringway.example.feed;

import org.jspecify.annotations.NullMarked;
