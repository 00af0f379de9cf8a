package dev.ringway.node;

import dev.ringway.node.restart.RestartSettings;
import dev.ringway.protocol.Credentials;
import dev.ringway.store.StoreSettings;
import dev.ringway.transport.ListenSettings;
import org.jspecify.annotations.Nullable;

/**
 * What a node holds and where it listens.
 *
 * @param listen the node's address in a ring, which answers both protocols
 * @param respListen a second address for RESP alone, where inline commands work too
 * @param credentials what clients must log in with, or null
 * @param restart null for a node that starts empty each time
 */
public record NodeSettings(
    StoreSettings store,
    ListenSettings listen,
    @Nullable ListenSettings respListen,
    @Nullable Credentials credentials,
    @Nullable RestartSettings restart) {

  /** With no snapshots. */
  public NodeSettings(
      StoreSettings store,
      ListenSettings listen,
      @Nullable ListenSettings respListen,
      @Nullable Credentials credentials) {
    this(store, listen, respListen, credentials, null);
  }

  public NodeSettings withRestart(@Nullable RestartSettings other) {
    return new NodeSettings(store, listen, respListen, credentials, other);
  }

  /** With no password. */
  public NodeSettings(
      StoreSettings store, ListenSettings listen, @Nullable ListenSettings respListen) {
    this(store, listen, respListen, null);
  }
}
