/**
 * The admin API. {@link dev.ringway.app.admin.AdminServer} speaks HTTP, {@code Guard} checks each
 * request, and {@link dev.ringway.app.admin.Routes} is the table to which each part adds its paths.
 * {@code RingApi} turns an {@link dev.ringway.app.admin.Order} into a call on a pool's {@link
 * dev.ringway.app.admin.RingControl}. What other servers must be asked for goes through {@code
 * Recent}. The records here are the JSON that the commands and the console read and write too.
 */
@NullMarked
package dev.ringway.app.admin;

import org.jspecify.annotations.NullMarked;
