package dev.ringway.app.config;

import dev.ringway.app.input.Parse;
import dev.ringway.ring.Server;
import dev.ringway.transport.Address;
import java.nio.file.Path;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Addresses as files spell them. No message quotes one, since a pasted URL may hold a password. */
public final class Addresses {
  private static final String IPV6 = "\\p{XDigit}{0,4}:\\p{XDigit}{0,4}:[\\w:.%]*";
  private static final Pattern HOST_AND_PORT =
      Pattern.compile("(?:\\[(" + IPV6 + ")]|([\\w.-]+|" + IPV6 + ")):(\\w+)");
  private static final Set<String> EVERY_INTERFACE = Set.of("0.0.0.0", "::");
  private static final Set<String> LOOPBACK = Set.of("127.0.0.1", "localhost");

  private Addresses() {}

  /** Reads host:port, or the absolute path of a unix socket. */
  static Address parse(String text, String expected) {
    if (text.startsWith("/")) {
      return new Address.Unix(Path.of(text));
    }
    Matcher parts = HOST_AND_PORT.matcher(text);
    if (!parts.matches()) {
      throw new IllegalArgumentException("this is not an address; write " + expected);
    }
    String host = parts.group(1) != null ? parts.group(1) : parts.group(2);
    return new Address.Tcp(host, Parse.port(parts.group(3)));
  }

  /** Reads host:port. */
  public static Address.Tcp tcp(String text) {
    if (parse(text, "host:port") instanceof Address.Tcp tcp) {
      return tcp;
    }
    throw new IllegalArgumentException("a unix socket will not do here; write host:port");
  }

  /** Reads host:port, or a port on loopback. */
  public static Address.Tcp portOrTcp(String text) {
    return text.matches("\\d+") ? Address.loopback(Parse.port(text)) : tcp(text);
  }

  /** Reads host:port, or the path of a unix socket, which is hashed as it is written. */
  public static Server server(String text, int weight, @Nullable String name) {
    Address address = parse(text, "host:port or /socket/path");
    return address instanceof Address.Unix
        ? new Server(text, 0, weight, name)
        : server(address, weight, name);
  }

  static Server server(Address address, int weight, @Nullable String name) {
    return address instanceof Address.Tcp tcp
        ? new Server(tcp.host(), tcp.port(), weight, name)
        : new Server(address.toString(), 0, weight, name);
  }

  /** Returns where this machine reaches one of its own listeners. */
  public static Address toDial(Address listener) {
    return listener instanceof Address.Tcp tcp && EVERY_INTERFACE.contains(tcp.host())
        ? Address.loopback(tcp.port())
        : listener;
  }

  /** Joins a flag's host, by default loopback, and a port. IPv6 may be in brackets. */
  public static Address.Tcp listener(@Nullable String host, int port) {
    return host == null
        ? Address.loopback(port)
        : new Address.Tcp(host.replaceFirst("^\\[(.*)]$", "$1"), port);
  }

  /** Returns whether it is plain, without a lookup, that the server is this listener. */
  public static boolean reaches(Server server, Address listener) {
    if (!(toDial(listener) instanceof Address.Tcp tcp)) {
      return server.address().equals(listener.toString());
    }
    boolean bothLocal = LOOPBACK.contains(server.host()) && LOOPBACK.contains(tcp.host());
    return server.port() == tcp.port() && (bothLocal || server.host().equals(tcp.host()));
  }

  public static int permissions(String octal) {
    if (!octal.matches("(0o?)?[0-7]{1,3}")) {
      throw new IllegalArgumentException(
          "'%s' is not a file mode; write it in octal, like 0660".formatted(octal));
    }
    return Integer.parseInt(octal.replace("o", ""), 8);
  }
}
