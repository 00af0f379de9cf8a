/**
 * twemproxy's stats port, for monitoring that was set up for it. {@link
 * dev.ringway.app.stats.StatsPort} sends each connection a {@link
 * dev.ringway.app.stats.TwemproxyStats} report and closes it.
 */
@NullMarked
package dev.ringway.app.stats;

import org.jspecify.annotations.NullMarked;
