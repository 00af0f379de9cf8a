/**
 * The suite {@code session}. A {@code SessionServer} is Tomcat with one {@code Side}'s sessions,
 * and its {@code Visitors} load it. {@code SessionSuite} takes the sides in turn.
 */
@NullMarked
package dev.ringway.benchmarks.session;

import org.jspecify.annotations.NullMarked;
