/**
 * Origins for static content: {@link dev.ringway.edge.origin.StaticFiles} serves a directory, and
 * {@link dev.ringway.edge.origin.ObjectStore} a bucket that is read over HTTP. Both take a
 * request's path only through {@code FileName}, which refuses any that could leave their root.
 */
@NullMarked
package dev.ringway.edge.origin;

import org.jspecify.annotations.NullMarked;
