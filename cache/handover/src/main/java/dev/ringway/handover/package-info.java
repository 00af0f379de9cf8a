/** The elected leader. */
@NullMarked
package dev.ringway.handover;

import org.jspecify.annotations.NullMarked;
