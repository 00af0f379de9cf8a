/** The subcommands that {@code edge}, {@code dns} and {@code l4} share, over the admin API. */
@NullMarked
package dev.ringway.app.balancer;

import org.jspecify.annotations.NullMarked;
