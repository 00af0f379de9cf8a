package dev.ringway.ring;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.function.Function;
import java.util.regex.Pattern;
import java.util.stream.IntStream;

/**
 * The rings of twemproxy, libmemcached and spymemcached. They differ in the text that they hash for
 * a server (its stem), in how many points it gets, and in who wins a shared position.
 */
final class Ketama {
  private static final int MEMCACHED_PORT = 11211;
  private static final int POINTS_PER_SERVER = 160;
  private static final int POINTS_PER_DIGEST = 4;
  private static final int PLAIN_LIBMEMCACHED_POINTS = 100;
  private static final Pattern IPV4 = Pattern.compile("\\d{1,3}(\\.\\d{1,3}){3}");

  private Ketama() {}

  static Layout twemproxy(List<Server> servers) {
    return weighted(servers, inTwemproxyOrder(servers), Ketama::twemproxyStem);
  }

  static Layout libmemcached(List<Server> servers, KeyHash hash) {
    requireNoWeights(servers, Distribution.LIBMEMCACHED_WEIGHTED);
    return Continuum.of(
        servers,
        servers,
        server -> Continuum.points(hash, libmemcachedStem(server), PLAIN_LIBMEMCACHED_POINTS));
  }

  static Layout libmemcachedWeighted(List<Server> servers) {
    return weighted(servers, servers, Ketama::libmemcachedStem);
  }

  static Layout spymemcached(List<Server> servers) {
    requireNoWeights(servers, Distribution.SPYMEMCACHED_WEIGHTED);
    return Continuum.of(
        servers,
        lastFirst(servers),
        server -> md5Points(spymemcachedStem(server), POINTS_PER_SERVER / POINTS_PER_DIGEST));
  }

  static Layout spymemcachedWeighted(List<Server> servers) {
    return weighted(servers, lastFirst(servers), Ketama::spymemcachedStem);
  }

  /** twemproxy sorts the servers of a pool as it reads them: shorter stems first, then by byte. */
  static List<Server> inTwemproxyOrder(List<Server> servers) {
    Comparator<byte[]> shorterFirst = Comparator.comparingInt(bytes -> bytes.length);
    return servers.stream()
        .sorted(
            Comparator.comparing(
                server -> twemproxyStem(server).getBytes(UTF_8),
                shorterFirst.thenComparing(Arrays::compareUnsigned)))
        .toList();
  }

  private static Layout weighted(
      List<Server> servers, List<Server> precedence, Function<Server, String> stem) {
    float totalWeight = (float) Layout.totalWeight(servers);
    return Continuum.of(
        servers,
        precedence,
        server -> {
          // Floats, in this order, as all three do: each of 25 equal servers gets 39, not 40.
          float share = (float) server.weight() / totalWeight;
          float digests = share * POINTS_PER_SERVER / POINTS_PER_DIGEST * (float) servers.size();
          return md5Points(stem.apply(server), (int) digests);
        });
  }

  private static IntStream md5Points(String stem, int digests) {
    IntStream.Builder points = IntStream.builder();
    for (int i = 0; i < digests; i++) {
      byte[] text = (stem + "-" + i).getBytes(UTF_8);
      byte[] digest = Md5.digest(text, 0, text.length);
      for (int word = 0; word < POINTS_PER_DIGEST; word++) {
        points.add(Bytes.int32(digest, word * Integer.BYTES));
      }
    }
    return points.build();
  }

  private static String twemproxyStem(Server server) {
    if (server.name() != null) {
      return server.name();
    }
    // twemproxy takes the colon before the weight for the colon before an empty port.
    return server.isUnixSocket() ? server.host() + ":" : libmemcachedStem(server);
  }

  private static String libmemcachedStem(Server server) {
    return server.port() == MEMCACHED_PORT ? server.host() : server.host() + ":" + server.port();
  }

  /** What {@code InetSocketAddress.toString} gives, less a leading slash. */
  private static String spymemcachedStem(Server server) {
    if (!IPV4.matcher(server.host()).matches()) {
      throw new IllegalArgumentException(
          ("spymemcached hashes the IPv4 address of a server along with its host name; write the"
                  + " address of %1$s, and give %1$s as the server's name")
              .formatted(server.host()));
    }
    return server.name() == null ? server.address() : server.name() + "/" + server.address();
  }

  private static List<Server> lastFirst(List<Server> servers) {
    List<Server> reversed = new ArrayList<>(servers);
    Collections.reverse(reversed);
    return reversed;
  }

  private static void requireNoWeights(List<Server> servers, Distribution weighted) {
    for (Server server : servers) {
      if (server.weight() != 1) {
        throw new IllegalArgumentException(
            "%s has weight %d, but this distribution has no weights; remove them, or use %s"
                .formatted(server.label(), server.weight(), weighted));
      }
    }
  }
}
