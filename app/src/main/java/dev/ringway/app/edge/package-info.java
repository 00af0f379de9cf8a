/** The commands for the cache of a running edge. */
@NullMarked
package dev.ringway.app.edge;

import org.jspecify.annotations.NullMarked;
