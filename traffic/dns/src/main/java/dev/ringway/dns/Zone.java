package dev.ringway.dns;

import java.net.InetAddress;
import java.time.Duration;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.xbill.DNS.Name;

/**
 * A domain that is delegated to this server.
 *
 * @param contact an e-mail address, for the SOA record
 * @param ttl how long a resolver may remember that a name or a record does not exist
 */
public record Zone(
    String name, List<NameServer> nameServers, String contact, Duration ttl, List<Host> hosts) {
  private static final int MAX_NAME_SERVERS = 16;
  private static final Pattern MAILBOX = Pattern.compile("([\\w.+-]{1,63})@(.+)");

  /** One of a zone's servers. It needs addresses only if its name is in a zone of this one. */
  public record NameServer(String name, List<InetAddress> addresses) {
    private static final int MAX_ADDRESSES = 16;

    public NameServer {
      name = Names.parse(name);
      addresses = List.copyOf(addresses);
      if (addresses.size() > MAX_ADDRESSES) {
        throw new IllegalArgumentException(
            "%s has %d addresses; give at most %d"
                .formatted(name, addresses.size(), MAX_ADDRESSES));
      }
    }
  }

  public Zone {
    name = Names.parse(name);
    nameServers = List.copyOf(nameServers);
    hosts = List.copyOf(hosts);
    Host.checkTtl(ttl);
    mailboxOf(contact);
    if (nameServers.isEmpty() || nameServers.size() > MAX_NAME_SERVERS) {
      throw new IllegalArgumentException(
          "%s has %d name servers; list 1 to %d"
              .formatted(name, nameServers.size(), MAX_NAME_SERVERS));
    }
    for (Host host : hosts) {
      if (!Names.isWithin(host.name(), name)) {
        throw new IllegalArgumentException(
            "%s is not in the zone %s; write names in full, like www.%2$s"
                .formatted(host.name(), name));
      }
    }
  }

  /** The contact that RFC 2142 asks for. */
  public static String usualContact(String zone) {
    return "hostmaster@" + zone;
  }

  /** All before the @ is one label, dots included. */
  static Name mailboxOf(String contact) {
    Matcher parts = MAILBOX.matcher(contact);
    if (!parts.matches()) {
      throw new IllegalArgumentException(
          "the contact is '%s'; give an e-mail address".formatted(contact));
    }
    return Names.absolute(parts.group(1).replace(".", "\\.") + "." + Names.parse(parts.group(2)));
  }
}
