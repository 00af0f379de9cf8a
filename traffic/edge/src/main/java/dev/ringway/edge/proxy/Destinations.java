package dev.ringway.edge.proxy;

import dev.ringway.transport.Address;
import java.util.List;
import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Where a forward proxy may connect. Hosts are compared as text, before any lookup. */
public final class Destinations {
  private static final Pattern ENTRY =
      Pattern.compile(
          "(?:((?:\\*\\.)?[\\w-]+(?:\\.[\\w-]+)*)|\\[([0-9a-f:.]+)\\])(?::(\\d{1,5}))?");
  private static final int WEB_PORTS = -1;

  /** One allowed host and port. The host may be a star and a dot before a domain. */
  public record Entry(String host, int port) {
    /**
     * Reads {@code HOST}, {@code *.DOMAIN} or either with a port. None means 80 and 443.
     *
     * @throws IllegalArgumentException with the cause and the fix
     */
    public static Entry parse(String text) {
      Matcher parts = ENTRY.matcher(text.toLowerCase(Locale.ROOT));
      if (!parts.matches() || text.matches("\\*(\\.\\d+)+(:.*)?")) {
        throw new IllegalArgumentException(
            "'%s' is no destination; write HOST, HOST:PORT, *.DOMAIN or *.DOMAIN:PORT"
                .formatted(text));
      }
      return new Entry(
          parts.group(1) != null ? parts.group(1) : parts.group(2),
          parts.group(3) == null ? WEB_PORTS : Integer.parseInt(parts.group(3)));
    }

    boolean matches(Address.Tcp asked) {
      boolean portFits =
          port == WEB_PORTS ? asked.port() == 80 || asked.port() == 443 : asked.port() == port;
      return portFits
          && (host.startsWith("*.")
              ? asked.host().endsWith(host.substring(1))
              : asked.host().equals(host));
    }
  }

  private final List<Entry> entries;

  public Destinations(List<Entry> entries) {
    if (entries.isEmpty()) {
      throw new IllegalArgumentException("the forward proxy has no destinations; list some");
    }
    this.entries = List.copyOf(entries);
  }

  public boolean allows(Address.Tcp destination) {
    return entries.stream().anyMatch(entry -> entry.matches(destination));
  }
}
