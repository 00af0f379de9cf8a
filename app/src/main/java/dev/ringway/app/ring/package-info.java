/** The {@code ring} commands: a client of the admin API, which holds no state of its own. */
@NullMarked
package dev.ringway.app.ring;

import org.jspecify.annotations.NullMarked;
