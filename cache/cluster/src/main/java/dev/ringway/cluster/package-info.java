/** Ring state, registration and election in ZooKeeper. */
@NullMarked
package dev.ringway.cluster;

import org.jspecify.annotations.NullMarked;
