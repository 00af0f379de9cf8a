package dev.ringway.system.soak;

import dev.ringway.client.Cache;
import dev.ringway.client.CacheBuilder;
import dev.ringway.client.CacheException;
import dev.ringway.client.ClientBuilder;
import dev.ringway.client.LoadingCache;
import dev.ringway.client.RingwayClient;
import dev.ringway.client.ServerKind;
import dev.ringway.client.codec.Codecs;
import dev.ringway.testkit.Wire;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.StandardProtocolFamily;
import java.net.UnixDomainSocketAddress;
import java.nio.channels.ServerSocketChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * A process with a Java client, which the history checker drives in RESP as if it were a server.
 */
final class Application {
  static final String READY = "The application is ready";
  static final Duration NEAR_BOUND = Duration.ofSeconds(1);

  /** By the number that {@code SELECT} takes. */
  static final List<Use> USES = List.of(Use.values());

  private static final String OK = "+OK\r\n";
  private static final String NIL = "$-1\r\n";

  /** Its caches. */
  enum Use {
    PLAIN,
    NEAR,
    /** Reads load from a database. Writes change that, and then invalidate. */
    LOADING
  }

  private final Cache<String, String> plain;
  private final Cache<String, String> near;
  private final LoadingCache<String, String> loading;
  private final Database database;
  private final Stalls stalls = new Stalls();

  private Application(RingwayClient client, ServerKind kind, Database database) {
    this.database = database;
    plain = client.cache("plain", Codecs.text()).build();
    CacheBuilder<Object, String> copied = client.cache("near", Codecs.text());
    near =
        (kind == ServerKind.MEMCACHED ? copied.nearCache(1000, NEAR_BOUND) : copied.nearCache(1000))
            .build();
    loading = client.cache("loading", Codecs.text()).build(database::read);
  }

  /** Takes the kind of server, "zookeeper" or "servers", their addresses, a socket and a folder. */
  public static void main(String[] args) throws IOException {
    ServerKind kind = ServerKind.valueOf(args[0]);
    ClientBuilder builder =
        args[1].equals("zookeeper")
            ? RingwayClient.builder().zooKeeper(kind, args[2], Site.POOL)
            : RingwayClient.builder().servers(kind, args[2].split(",", -1));
    Path socket = Path.of(args[3]);
    Files.deleteIfExists(socket);
    try (RingwayClient client = builder.connect();
        ServerSocketChannel listener = ServerSocketChannel.open(StandardProtocolFamily.UNIX)) {
      Application application = new Application(client, kind, new Database(Path.of(args[4])));
      listener.bind(UnixDomainSocketAddress.of(socket));
      System.out.println(READY);
      while (listener.isOpen()) {
        Wire wire = Wire.acceptedBy(listener).withTimeout(Duration.ofHours(1));
        new Thread(() -> application.serve(wire)).start();
      }
    } catch (CacheException noZooKeeper) {
      System.out.println(noZooKeeper.getMessage());
    }
  }

  private void serve(Wire wire) {
    Use use = Use.PLAIN;
    try (wire) {
      while (true) {
        List<String> words = wordsOf(wire.readResp());
        if (words.get(0).equals("SELECT")) {
          use = USES.get(Integer.parseInt(words.get(1)));
          wire.send(OK);
        } else {
          wire.send(answer(use, words.get(0), words.subList(1, words.size())));
        }
      }
    } catch (UncheckedIOException closed) {
      // The checker's client has gone.
    }
  }

  private String answer(Use use, String command, List<String> args) {
    try {
      return switch (command) {
        case "GET", "MGET" -> {
          Supplier<String> read = () -> read(use, command.equals("MGET"), args);
          // The near cache promises no bound to a JVM that was just held up.
          yield use == Use.NEAR ? stalls.apartFrom(read) : read.get();
        }
        case "SET" -> write(use, args.get(0), args.get(1), args.contains("NX")) ? OK : NIL;
        case "DEL" -> {
          write(use, args.get(0), null, false);
          yield ":0\r\n"; // It cannot tell, and a miss claims nothing.
        }
        case "NEARHITS" -> ":" + near.stats().nearHits() + "\r\n";
        default -> throw new IllegalArgumentException(command);
      };
    } catch (CacheException failure) {
      return "-" + failure.getMessage() + "\r\n";
    }
  }

  private String read(Use use, boolean many, List<String> keys) {
    Cache<String, String> cache = use == Use.NEAR ? near : plain;
    if (!many) {
      return bulk(use == Use.LOADING ? loading.get(keys.get(0)) : cache.getIfPresent(keys.get(0)));
    }
    Map<String, String> found =
        use == Use.LOADING ? loading.getAll(keys) : cache.getAllPresent(keys);
    return keys.stream()
        .map(key -> bulk(found.get(key)))
        .collect(Collectors.joining("", "*" + keys.size() + "\r\n", ""));
  }

  private boolean write(Use use, String key, @Nullable String value, boolean ifAbsent) {
    Cache<String, String> cache = use == Use.NEAR ? near : plain;
    if (use == Use.LOADING) {
      database.write(key, value);
      loading.invalidate(key);
    } else if (value == null) {
      cache.invalidate(key);
    } else if (ifAbsent) {
      return cache.putIfAbsent(key, value) == null;
    } else {
      cache.put(key, value);
    }
    return true;
  }

  private static String bulk(@Nullable String value) {
    return value == null ? NIL : "$" + value.length() + "\r\n" + value + "\r\n";
  }

  private static List<String> wordsOf(String request) {
    return request.lines().filter(line -> !line.startsWith("*") && !line.startsWith("$")).toList();
  }
}
