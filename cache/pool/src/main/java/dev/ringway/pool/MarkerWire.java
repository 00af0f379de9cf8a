package dev.ringway.pool;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.ringway.protocol.Message;
import dev.ringway.protocol.Output;
import dev.ringway.protocol.Protocol;
import dev.ringway.protocol.Reply;
import dev.ringway.protocol.Resp;
import dev.ringway.protocol.RespReader;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** The requests that read a marker, add one, and replace one by compare-and-set. */
enum MarkerWire {
  MEMCACHED {
    @Override
    void writeRead(Output out) {
      out.writeLine("gets " + Marker.KEY);
    }

    @Override
    @Nullable String text(Reply read) {
      if (read.elements() == 0) {
        return null;
      }
      String value =
          new String(read.bytes(), read.start(), read.elementStart(1) - 2 - read.start(), UTF_8);
      return value.substring(value.indexOf('\n') + 1);
    }

    @Override
    void writeAdd(Marker marker, Identity server, Output out) {
      write("add", marker, "", out);
    }

    @Override
    Message swap(Reply read, Marker next, Identity server) {
      String line = read.toString().lines().findFirst().orElseThrow();
      return out -> write("cas", next, line.substring(line.lastIndexOf(' ')), out);
    }

    private void write(String command, Marker marker, String token, Output out) {
      out.writeLine("%s %s 0 0 %s%s".formatted(command, Marker.KEY, marker.text().length(), token));
      out.write(marker.text());
      out.endLine();
    }
  },

  RESP {
    /** A full Redis refuses a SET, except in a script that has already written. */
    private static final String SWAP =
        "if (redis.call('GET', KEYS[1]) or '') == ARGV[1] then redis.call('DEL', KEYS[1]) return redis.call('SET', KEYS[1], ARGV[2]) end";

    @Override
    void writeRead(Output out) {
      Resp.command(out, "GET", Marker.KEY);
    }

    @Override
    @Nullable String text(Reply read) {
      byte[] text = new RespReader(read).bulk();
      return text == null ? null : new String(text, UTF_8);
    }

    @Override
    void writeAdd(Marker marker, Identity server, Output out) {
      if (server.isRingway()) {
        Resp.command(out, "SET", Marker.KEY, marker.text(), "NX");
      } else {
        Resp.command(out, "EVAL", SWAP, "1", Marker.KEY, "", marker.text());
      }
    }

    @Override
    Message swap(Reply read, Marker next, Identity server) {
      String old = Objects.requireNonNull(text(read));
      return server.isRingway()
          ? out -> Resp.command(out, "SET", Marker.KEY, next.text(), "IFEQ", old)
          : out -> Resp.command(out, "EVAL", SWAP, "1", Marker.KEY, old, next.text());
    }
  };

  static MarkerWire of(Protocol protocol) {
    return protocol == Protocol.RESP ? RESP : MEMCACHED;
  }

  static boolean wasSwapped(Reply reply) {
    return Set.of("STORED", "+OK").contains(reply.toString());
  }

  abstract void writeRead(Output out);

  /** Returns null if there is no marker. */
  abstract @Nullable String text(Reply read);

  abstract void writeAdd(Marker marker, Identity server, Output out);

  /** Returns the request that replaces exactly what was read. */
  abstract Message swap(Reply read, Marker next, Identity server);
}
