/** The HTTP cache and load balancer. {@link dev.ringway.edge.Edge} stacks its layers. */
@NullMarked
package dev.ringway.edge;

import org.jspecify.annotations.NullMarked;
