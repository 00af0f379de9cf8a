package dev.ringway.testkit.history;

import dev.ringway.testkit.Wire;
import java.time.Duration;
import java.time.Instant;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** memcached's text protocol. Only the question about expiry needs a meta command. */
final class MemcachedDialect implements Dialect {
  private static final long LONGEST_RELATIVE_EXPIRY = Duration.ofDays(30).toSeconds();
  private static final Outcome DONE = new Outcome.Done();
  private static final Outcome ABSENT = new Outcome.Absent();
  private static final Outcome REFUSED = new Outcome.Refused();

  private String lastToken = "0";

  @Override
  public boolean hasFlagsAndCas() {
    return true;
  }

  @Override
  public Outcome ask(Wire wire, String key, Request request) {
    if (request instanceof Request.Set set) {
      return among(store(wire, "set " + key, set.item(), ""), Map.of("STORED", DONE));
    } else if (request instanceof Request.Add add) {
      return among(
          store(wire, "add " + key, add.item(), ""), Map.of("STORED", DONE, "NOT_STORED", REFUSED));
    } else if (request instanceof Request.Cas cas) {
      return among(
          store(wire, "cas " + key, cas.item(), " " + lastToken),
          Map.of("STORED", DONE, "EXISTS", REFUSED, "NOT_FOUND", ABSENT));
    } else if (request instanceof Request.Delete) {
      return among(line(wire, "delete " + key), Map.of("DELETED", DONE, "NOT_FOUND", ABSENT));
    } else if (request instanceof Request.Increment) {
      String reply = line(wire, "incr " + key + " 1");
      return reply.matches("\\d{1,18}")
          ? new Outcome.Counted(Long.parseLong(reply))
          : among(reply, Map.of("NOT_FOUND", ABSENT));
    } else if (request instanceof Request.Expiry) {
      String reply = line(wire, "mg " + key + " t");
      return reply.matches("HD t-?\\d+")
          ? new Outcome.Counted(Math.max(0, Long.parseLong(reply.substring("HD t".length()))))
          : among(reply, Map.of("EN", ABSENT));
    }
    return read(wire, "gets", List.of(key)).get(0);
  }

  @Override
  public List<Outcome> getAll(Wire wire, List<String> keys) {
    return read(wire, "get", keys);
  }

  private List<Outcome> read(Wire wire, String command, List<String> keys) {
    Map<String, Outcome> hits = new HashMap<>();
    String line = line(wire, command + " " + String.join(" ", keys));
    for (; line.startsWith("VALUE "); line = wire.readLine()) {
      String[] words = line.split(" ", -1);
      // A counter may be padded with spaces.
      String value = wire.read(Integer.parseInt(words[3]) + "\r\n".length()).stripTrailing();
      Outcome hit = new Outcome.Found(value, Long.valueOf(words[2]));
      if (!keys.contains(words[1]) || hits.put(words[1], hit) != null) {
        break;
      }
      lastToken = words[words.length - 1];
    }
    return line.equals("END")
        ? keys.stream().map(key -> hits.getOrDefault(key, ABSENT)).toList()
        : Collections.nCopies(keys.size(), among(line, Map.of()));
  }

  private static String store(Wire wire, String command, Request.Item item, String token) {
    long expiry = item.seconds();
    if (expiry > LONGEST_RELATIVE_EXPIRY) {
      expiry += Instant.now().getEpochSecond();
    }
    String header = command + " " + item.flags() + " " + expiry + " " + item.value().length();
    return line(wire, header + token + "\r\n" + item.value());
  }

  private static String line(Wire wire, String request) {
    wire.send(request + "\r\n");
    return wire.readLine();
  }

  private static Outcome among(String reply, Map<String, Outcome> fitting) {
    return reply.matches("(SERVER_|CLIENT_)?ERROR.*")
        ? new Outcome.Failed(reply)
        : fitting.getOrDefault(reply, new Outcome.Unfitting(reply));
  }
}
