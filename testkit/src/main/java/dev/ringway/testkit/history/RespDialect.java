package dev.ringway.testkit.history;

import dev.ringway.testkit.Wire;
import java.io.UncheckedIOException;
import java.net.ProtocolException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** RESP2 or RESP3, on string values. */
final class RespDialect implements Dialect {
  private static final Outcome DONE = new Outcome.Done();
  private static final Outcome ABSENT = new Outcome.Absent();

  private final int database;
  private final boolean isResp3;

  /** The other version's is an unfitting reply. */
  private final String nil;

  RespDialect(Door door) {
    database = door.database();
    isResp3 = door.protocol() == Door.Protocol.RESP3;
    nil = isResp3 ? "_" : "$-1";
  }

  @Override
  public void greet(Wire wire) {
    if (isResp3) {
      require(call(wire, "HELLO", "3"), "%");
    }
    if (database != 0) {
      require(call(wire, "SELECT", Integer.toString(database)), "+OK");
    }
  }

  @Override
  public boolean hasFlagsAndCas() {
    return false;
  }

  @Override
  public Outcome ask(Wire wire, String key, Request request) {
    if (request instanceof Request.Set set) {
      return among(store(wire, key, set.item()), Map.of("+OK", DONE));
    } else if (request instanceof Request.Add add) {
      return among(
          store(wire, key, add.item(), "NX"), Map.of("+OK", DONE, nil, new Outcome.Refused()));
    } else if (request instanceof Request.Delete) {
      return among(call(wire, "DEL", key), Map.of(":1", DONE, ":0", ABSENT));
    } else if (request instanceof Request.Increment) {
      return number(call(wire, "INCR", key), Map.of());
    } else if (request instanceof Request.Expiry) {
      return number(call(wire, "TTL", key), Map.of(":-1", new Outcome.Counted(0), ":-2", ABSENT));
    } else if (request instanceof Request.Get) {
      return value(call(wire, "GET", key));
    }
    throw new IllegalArgumentException("RESP has no " + request);
  }

  @Override
  public List<Outcome> getAll(Wire wire, List<String> keys) {
    wire.send(Wire.resp(Stream.concat(Stream.of("MGET"), keys.stream()).toArray(String[]::new)));
    String header = wire.readLine();
    return header.equals("*" + keys.size())
        ? keys.stream().map(unused -> value(wire.readResp().stripTrailing())).toList()
        : Collections.nCopies(keys.size(), among(header, Map.of()));
  }

  private static void require(String reply, String start) {
    if (!reply.startsWith(start)) {
      throw new UncheckedIOException(new ProtocolException("the greeting got " + reply));
    }
  }

  private static String store(Wire wire, String key, Request.Item item, String... options) {
    List<String> command = new ArrayList<>(List.of("SET", key, item.value()));
    command.addAll(List.of(options));
    if (item.seconds() > 0) {
      command.addAll(List.of("EX", Long.toString(item.seconds())));
    }
    return call(wire, command.toArray(String[]::new));
  }

  private static String call(Wire wire, String... command) {
    return wire.call(command).stripTrailing();
  }

  private Outcome value(String reply) {
    return reply.startsWith("$") && !reply.equals(nil)
        ? new Outcome.Found(reply.substring(reply.indexOf('\n') + 1), null)
        : among(reply, Map.of(nil, ABSENT));
  }

  private static Outcome number(String reply, Map<String, Outcome> fitting) {
    return reply.matches(":\\d{1,18}")
        ? new Outcome.Counted(Long.parseLong(reply.substring(1)))
        : among(reply, fitting);
  }

  private static Outcome among(String reply, Map<String, Outcome> fitting) {
    return reply.startsWith("-")
        ? new Outcome.Failed(reply)
        : fitting.getOrDefault(reply, new Outcome.Unfitting(reply));
  }
}
