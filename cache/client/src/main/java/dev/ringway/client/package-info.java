/**
 * The Java client. Begin at {@link dev.ringway.client.RingwayClient}.
 *
 * <p>Inside there are two layers.
 *
 * <ul>
 *   <li>The lower one runs on the I/O thread, sees only bytes, and runs no code of the user's. The
 *       {@code Engine} takes a {@code Call}, which is a {@code Step} for each key; the {@code
 *       Dispatcher} routes and merges steps; a {@code Dialect} words them for one kind of server.
 *       {@code Entry} is the stored format, and {@code Generations} says which entries still count.
 *   <li>The upper one runs on the caller's thread or on {@code Workers}. {@code RemoteCache} joins
 *       {@code Reads}, {@code Writes} and {@code Fetch}, which loads what is missing under a {@code
 *       Lease} and through the {@code LoadGate}.
 * </ul>
 *
 * <p>{@code Records} uses the lower layer alone, through the steps in {@code RecordStep}.
 *
 * <p>A {@code NearCache} keeps copies on a {@code NearShelf}. The {@code NearWatch} hears of
 * changes through a {@code NearLink} to each server, and extends the {@code NearTrust} for as long
 * as it does.
 */
@NullMarked
package dev.ringway.client;

import org.jspecify.annotations.NullMarked;
