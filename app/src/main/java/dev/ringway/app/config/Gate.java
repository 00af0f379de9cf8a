package dev.ringway.app.config;

import dev.ringway.protocol.Credentials;
import dev.ringway.transport.ServerTls;
import org.jspecify.annotations.Nullable;

/** What a node or a pool asks of its clients. */
public record Gate(@Nullable Credentials credentials, @Nullable ServerTls tls) {
  static final Gate OPEN = new Gate(null, null);
}
