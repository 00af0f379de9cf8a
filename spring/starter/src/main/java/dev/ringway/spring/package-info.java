/**
 * Spring's cache annotations on a ring. {@link dev.ringway.spring.RingwayAutoConfiguration} wires
 * it.
 *
 * <p>Spring tells a cache neither the type of a value nor that a method has ended. So {@code
 * RingwayCacheInterceptor} stands in for Spring's, and gives each {@code Invocation} a {@code
 * MethodCache} of its own. A {@code Search} there ends in a hit or in a {@code Ticket}, the only
 * way to store the method's result, which any eviction voids. {@code Changes} holds what waits for
 * a commit. {@code Shelf} is what all users of one cache name share; {@code Keys}, {@code
 * ValueJson} and {@code Stored} are the stored format.
 */
@NullMarked
package dev.ringway.spring;

import org.jspecify.annotations.NullMarked;
