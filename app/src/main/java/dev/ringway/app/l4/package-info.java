/** The kernel balancer as a part of a process, and the command that sets a backend up for it. */
@NullMarked
package dev.ringway.app.l4;

import org.jspecify.annotations.NullMarked;
