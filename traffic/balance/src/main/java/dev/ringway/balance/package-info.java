/** Which backends are alive. Nothing here does I/O or reads a clock of its own. */
@NullMarked
package dev.ringway.balance;

import org.jspecify.annotations.NullMarked;
