/** {@code ringway locate}, which says where keys belong and contacts no server. */
@NullMarked
package dev.ringway.app.locate;

import org.jspecify.annotations.NullMarked;
