/**
 * Keeps a servlet application's {@code HttpSession} on a ring, in a cookie or in this process.
 * Begin at {@link dev.ringway.session.SessionFilter}.
 *
 * <p>Spring Session wraps each request, and the request's {@code RequestSessions} is its
 * repository. That loads a {@code RequestSession}, which finds out what the application changed,
 * and saves the changes to a {@code SessionAccess}: a shared {@link
 * dev.ringway.session.store.SessionStore} with the id in the {@code SessionCookie}, or a {@code
 * CookieStore} with the whole session in it, encrypted by {@code CookieKeys}.
 *
 * <p>The package {@code attribute} turns attributes into bytes, and {@code boot} sets the filter up
 * from Spring Boot's properties.
 */
@NullMarked
package dev.ringway.session;

import org.jspecify.annotations.NullMarked;
