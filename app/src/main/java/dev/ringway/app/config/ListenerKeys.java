package dev.ringway.app.config;

import dev.ringway.app.input.Parse;
import dev.ringway.app.input.Section;
import dev.ringway.app.input.Value;
import dev.ringway.transport.Address;
import dev.ringway.transport.ListenSettings;
import java.util.List;

/** Reads the keys that the listeners of nodes and pools share. */
final class ListenerKeys {
  static final List<String> KEYS =
      List.of("backlog", "max_connections", "reuse_port", "keep_alive", "socket_permissions");

  private ListenerKeys() {}

  static ListenSettings read(Configuration configuration, Value listen, Section owner, Gate gate) {
    Address address =
        listen.as(
            text ->
                text.matches("\\d+")
                    ? Address.loopback(Parse.port(text))
                    : Addresses.parse(text, "a port, host:port or /socket/path"));
    if (owner.isOn("allow_no_password")) {
      configuration.allowNoPassword(address);
    }
    return new ListenSettings(
        configuration.claim(address, listen.origin()),
        owner.number("backlog", 1, ListenSettings.DEFAULT_BACKLOG),
        owner.number("max_connections", 1, ListenSettings.DEFAULT_MAX_CONNECTIONS),
        owner.isOn("reuse_port"),
        keepAlive(owner),
        owner.get("socket_permissions", Addresses::permissions, "0"),
        gate.tls());
  }

  static boolean keepAlive(Section owner) {
    return owner.get("keep_alive", Parse::bool, "true");
  }
}
