/**
 * Where sessions are kept between requests. A {@link dev.ringway.session.store.SessionStore} sees
 * only ids and bytes. {@link dev.ringway.session.store.StoredSession} has the stored format.
 */
@NullMarked
package dev.ringway.session.store;

import org.jspecify.annotations.NullMarked;
