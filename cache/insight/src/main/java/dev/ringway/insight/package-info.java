/**
 * What samples of a pool's traffic tell. It knows no protocol, does no I/O and has no clock.
 *
 * <p>A router keeps one {@link dev.ringway.insight.Insight} for each pool, and asks it of every key
 * whether it is wanted. There are two samples:
 *
 * <ul>
 *   <li>Some <i>requests</i>, for {@link dev.ringway.insight.HotKeys} and {@link
 *       dev.ringway.insight.LargeKeys}. {@code KeyText} makes their keys fit to show.
 *   <li>All requests for some <i>keys</i>, chosen by hash, in the {@link
 *       dev.ringway.insight.AccessLog}. Serving only appends to it. When somebody asks for the
 *       {@link dev.ringway.insight.Sizing}, a {@code ScriptWriter} works out what the application
 *       would have done at any size, a {@code Miniature} cache plays that {@code Script} for each
 *       size, and {@code Curve} scales the results up.
 * </ul>
 *
 * <p>Sampling by key, and correcting for hot keys, is SHARDS; running any policy on that sample is
 * miniature simulation. Both are due to Waldspurger and others.
 */
@NullMarked
package dev.ringway.insight;

import org.jspecify.annotations.NullMarked;
