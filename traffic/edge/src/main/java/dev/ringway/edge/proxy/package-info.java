/** The backends' side: handlers that choose a server and pass a request to it. */
@NullMarked
package dev.ringway.edge.proxy;

import org.jspecify.annotations.NullMarked;
