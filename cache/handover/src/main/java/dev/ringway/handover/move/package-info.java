/**
 * The endpoint that parties send moving keys to, and the moves behind it. All of it is confined to
 * one loop.
 */
@NullMarked
package dev.ringway.handover.move;

import org.jspecify.annotations.NullMarked;
