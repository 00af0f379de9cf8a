/**
 * From a file to the settings of nodes and pools.
 *
 * <p>{@link dev.ringway.app.config.ConfigurationFile} tells the two formats apart and hands the
 * file to {@code RingwayFormat} or {@code TwemproxyFormat}. Each fills in a {@link
 * dev.ringway.app.config.Configuration}, as the commands do from their flags.
 */
@NullMarked
package dev.ringway.app.config;

import org.jspecify.annotations.NullMarked;
