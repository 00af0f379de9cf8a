package dev.ringway.node;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.ringway.protocol.Output;
import dev.ringway.protocol.Resp;
import dev.ringway.protocol.RespRequest;
import dev.ringway.protocol.RespVersion;
import dev.ringway.store.Store;
import dev.ringway.transport.Connection;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * One client's CLIENT TRACKING. Only the broadcast form is served: it costs a read nothing, and the
 * node no memory for keys. Confined to the client's loop.
 */
final class Tracking {
  static final int MAX_PREFIXES = 1024;
  static final int MAX_UNREAD_BYTES = 16 << 20;

  private static final Logger LOG = LoggerFactory.getLogger(Tracking.class);
  private static final String USAGE = "use CLIENT TRACKING ON BCAST [PREFIX prefix ...]";
  private static final List<String> UNSERVED = List.of("REDIRECT", "OPTIN", "OPTOUT", "NOLOOP");

  private final RespClient client;
  private final Announcer announcer;
  private List<byte[]> prefixes = List.of();

  Tracking(RespClient client, Announcer announcer) {
    this.client = client;
    this.announcer = announcer;
  }

  /** Answers a subcommand of CLIENT; false if it is not one of these. */
  boolean answer(RespRequest request, Output out) {
    if (request.is(1, "TRACKING")) {
      String refusal = switchOnOrOff(request);
      out.writeLine(refusal == null ? "+OK" : "-ERR " + refusal);
    } else if (request.is(1, "TRACKINGINFO")) {
      describe(out);
    } else if (request.is(1, "GETREDIR")) {
      Resp.integer(out, redirection());
    } else {
      return false;
    }
    return true;
  }

  /** Sends what is due, so that the replies which follow come after it. */
  void catchUp() {
    if (isOn()) {
      announcer.deliver();
    }
  }

  void push(Output message) {
    Connection connection = client.connection();
    // As in Redis, a client that has gone back to RESP2 hears nothing.
    if (connection.isClosing() || version() != RespVersion.RESP3) {
      return;
    }
    client.sendCopyOf(message);
    if (connection.backlog() > MAX_UNREAD_BYTES) {
      LOG.warn(
          "Closing RESP client {}: it has left more than {} MiB of invalidations unread",
          client.conversation().id(),
          MAX_UNREAD_BYTES >> 20);
      connection.reset();
    }
  }

  void end() {
    if (isOn()) {
      announcer.unsubscribe(this, prefixes);
      prefixes = List.of();
    }
  }

  // Each of the following three returns why it refuses, or null.

  private @Nullable String switchOnOrOff(RespRequest request) {
    if (request.arguments() == 3 && request.is(2, "OFF")) {
      end();
      return null;
    } else if (request.arguments() < 3 || !request.is(2, "ON")) {
      return "syntax error; " + USAGE;
    }
    boolean isBroadcast = false;
    List<byte[]> wanted = new ArrayList<>();
    for (int at = 3; at < request.arguments(); at++) {
      if (request.is(at, "BCAST")) {
        isBroadcast = true;
      } else if (!request.is(at, "PREFIX") || at + 1 == request.arguments()) {
        return objectionTo(request, at) + "; " + USAGE;
      } else if (request.length(++at) > Store.MAX_KEY_BYTES) {
        return "a prefix is longer than any key; use at most " + Store.MAX_KEY_BYTES + " bytes";
      } else {
        wanted.add(request.copyOf(at));
      }
    }
    return isBroadcast
        ? subscribe(wanted.isEmpty() ? List.of(new byte[0]) : wanted)
        : "a node tracks prefixes, not the keys that a client has read; " + USAGE;
  }

  private @Nullable String subscribe(List<byte[]> wanted) {
    if (version() != RespVersion.RESP3) {
      return "invalidations are RESP3 push messages; send HELLO 3 first";
    } else if (prefixes.size() + wanted.size() > MAX_PREFIXES) {
      return "a client may track " + MAX_PREFIXES + " prefixes; use fewer and shorter ones";
    }
    List<byte[]> all = new ArrayList<>(prefixes);
    all.addAll(wanted);
    all.sort(Arrays::compareUnsigned);
    String overlap = overlapIn(all);
    if (overlap != null) {
      return overlap;
    } else if (!announcer.subscribe(this, wanted)) {
      return "this node's clients track %d different prefixes on one thread; use fewer"
          .formatted(Announcer.MAX_PREFIXES);
    }
    prefixes = all;
    return null;
  }

  private static @Nullable String overlapIn(List<byte[]> sorted) {
    for (int i = 1; i < sorted.size(); i++) {
      byte[] longer = sorted.get(i);
      if (PrefixTable.begins(longer, 0, longer.length, sorted.get(i - 1))) {
        return "Prefix '%s' overlaps with '%s'. Prefixes for a single client must not overlap."
            .formatted(new String(longer, UTF_8), new String(sorted.get(i - 1), UTF_8));
      }
    }
    return null;
  }

  private static String objectionTo(RespRequest request, int option) {
    return UNSERVED.stream()
        .filter(name -> request.is(option, name))
        .map(name -> "a node does not implement " + name)
        .findAny()
        .orElse("syntax error");
  }

  private void describe(Output out) {
    List<String> flags = isOn() ? List.of("on", "bcast") : List.of("off");
    version().map(out, 3);
    Resp.bulk(out, "flags");
    version().set(out, flags.size());
    flags.forEach(flag -> Resp.bulk(out, flag));
    Resp.bulk(out, "redirect");
    Resp.integer(out, redirection());
    Resp.bulk(out, "prefixes");
    Resp.array(out, prefixes.size());
    prefixes.forEach(prefix -> Resp.bulk(out, prefix, 0, prefix.length));
  }

  private int redirection() {
    return isOn() ? 0 : -1;
  }

  private boolean isOn() {
    return !prefixes.isEmpty();
  }

  private RespVersion version() {
    return client.conversation().version();
  }
}
