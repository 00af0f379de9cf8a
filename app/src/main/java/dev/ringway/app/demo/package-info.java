/**
 * {@code ringway demo}: the social feed under traffic, while its cache grows in three ways.
 *
 * <p>{@link Site} runs the servers, as {@link Processes}. {@link Visitor} checks that a post gets
 * through them. {@link Experiment} sends {@link Traffic} while {@link CacheRing} grows by one
 * {@link Strategy}, and yields a {@link Result}, which {@link Report} and {@link Plot} show.
 */
@NullMarked
package dev.ringway.app.demo;

import org.jspecify.annotations.NullMarked;
