/**
 * The admin API. {@link dev.ringway.app.admin.AdminServer} speaks HTTP, and {@code RingApi} turns
 * an {@link dev.ringway.app.admin.Order} into a call on a pool's {@link
 * dev.ringway.app.admin.RingControl}. The records here are the JSON that the {@code ring} commands
 * read and write too.
 */
@NullMarked
package dev.ringway.app.admin;

import org.jspecify.annotations.NullMarked;
