/** The clients' side: it turns HTTP/1.1 and HTTP/2 into calls of one handler. */
@NullMarked
package dev.ringway.edge.server;

import org.jspecify.annotations.NullMarked;
