/** Looks at whole servers, with calls that block. */
@NullMarked
package dev.ringway.handover.survey;

import org.jspecify.annotations.NullMarked;
