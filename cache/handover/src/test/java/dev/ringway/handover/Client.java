package dev.ringway.handover;

import static org.assertj.core.api.Assertions.assertThat;

import dev.ringway.protocol.Protocol;
import dev.ringway.testkit.Wire;
import java.util.List;

/** The few commands that both protocols have. */
record Client(Wire wire, Protocol protocol) {
  /** Returns null for a miss, and an error as it came. */
  String get(String key) {
    String reply = isResp() ? wire.call("GET", key) : wire.ask("get " + key + "\r\n");
    if (reply.startsWith("$-1") || reply.startsWith("END")) {
      return null;
    }
    boolean isValue = reply.startsWith("$") || reply.startsWith("VALUE");
    return isValue
        ? reply.substring(reply.indexOf('\n') + 1, reply.length() - (isResp() ? 2 : 7))
        : reply;
  }

  boolean trySet(String key, String value) {
    return isOk(
        isResp()
            ? wire.call("SET", key, value)
            : wire.ask("set " + key + " 0 0 " + value.length() + "\r\n" + value + "\r\n"));
  }

  void set(String key, String value) {
    assertThat(trySet(key, value)).as("set %s", key).isTrue();
  }

  /** Gives each key its own name as its value. */
  void fill(List<String> keys) {
    keys.forEach(key -> set(key, key));
  }

  List<String> getAll(List<String> keys) {
    return keys.stream().map(this::get).toList();
  }

  boolean tryDelete(String key) {
    return isOk(isResp() ? wire.call("DEL", key) : wire.ask("delete " + key + "\r\n"));
  }

  boolean tryFlush() {
    return isOk(isResp() ? wire.call("FLUSHDB") : wire.ask("flush_all\r\n"));
  }

  private static boolean isOk(String reply) {
    return !reply.startsWith("-") && !reply.contains("ERROR");
  }

  private boolean isResp() {
    return protocol == Protocol.RESP;
  }
}
