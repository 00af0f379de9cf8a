/**
 * Ties a process's pools to ZooKeeper. {@link dev.ringway.app.coordination.Coordination} starts the
 * embedded server if it is wanted, has {@code Founding} decide which ring each pool serves, and
 * joins it.
 */
@NullMarked
package dev.ringway.app.coordination;

import org.jspecify.annotations.NullMarked;
