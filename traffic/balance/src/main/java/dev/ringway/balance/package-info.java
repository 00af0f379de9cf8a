/**
 * Which backends are alive, and which one gets a request. Nothing here does I/O.
 *
 * <p>A {@link dev.ringway.balance.BackendGroup} chooses a {@link dev.ringway.balance.Backend} by
 * its {@link dev.ringway.balance.Strategy}. The caller tells that backend how its requests and
 * checks end, from which {@code Health} decides when it is out.
 */
@NullMarked
package dev.ringway.balance;

import org.jspecify.annotations.NullMarked;
