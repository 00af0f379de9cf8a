/** The commands that talk to a running edge through its admin API. */
@NullMarked
package dev.ringway.app.edge;

import org.jspecify.annotations.NullMarked;
