package dev.ringway.ring.change;

import dev.ringway.ring.Distribution;
import dev.ringway.ring.Placement;
import dev.ringway.ring.Server;
import java.util.Collection;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Stream;

/**
 * All that decides who owns a key.
 *
 * @param out the addresses of servers that keep their place, but whose keys go to the rest; those
 *     of no server in the list are dropped
 */
public record Members(Placement placement, List<Server> servers, Set<String> out) {
  public Members {
    servers = List.copyOf(servers);
    Set<String> listed = new TreeSet<>();
    servers.stream().map(Server::address).filter(out::contains).forEach(listed::add);
    out = Collections.unmodifiableSet(listed);
  }

  /** Returns each address once: several named servers may share one. */
  public List<String> addresses() {
    return servers.stream().map(Server::address).distinct().toList();
  }

  /** Returns the addresses that are not out. */
  public List<String> addressesIn() {
    return addresses().stream().filter(address -> !out.contains(address)).toList();
  }

  /** Returns the addresses that may get keys in a change from those members to these. */
  List<String> mayGainFrom(Members before) {
    Set<Server> added = new HashSet<>(servers);
    before.servers.forEach(added::remove);
    boolean onlyGrows =
        placement.equals(before.placement)
            && (servers.equals(before.servers)
                || placement.distribution() == Distribution.RENDEZVOUS)
            && servers.size() == before.servers.size() + added.size()
            && before.out.containsAll(out)
            && added.stream().noneMatch(server -> out.contains(server.address()));
    Set<String> joining = new HashSet<>(before.out);
    added.forEach(server -> joining.add(server.address()));
    return addressesIn().stream()
        .filter(address -> !onlyGrows || joining.contains(address))
        .toList();
  }

  boolean hasTooManyOut() {
    return out.size() * 3 > addresses().size();
  }

  Members withOut(Collection<String> more) {
    return new Members(
        placement, servers, Set.copyOf(Stream.concat(out.stream(), more.stream()).toList()));
  }

  Members withIn(String address) {
    Set<String> rest = new TreeSet<>(out);
    rest.remove(address);
    return new Members(placement, servers, rest);
  }
}
