package dev.ringway.app.admin;

import org.jspecify.annotations.Nullable;

/**
 * The answer to {@code GET /locate}.
 *
 * @param owner where a command on the key runs now; null while its server is fenced
 * @param before its server until the change under way; with none, equal to {@code after}
 * @param viaHandover whether routers now send the key to the handover
 */
public record Location(
    String pool,
    long epoch,
    @Nullable String step,
    @Nullable Place owner,
    Place before,
    Place after,
    boolean moves,
    boolean viaHandover) {

  /** A server. */
  public record Place(String address, @Nullable String name) {}
}
