package dev.ringway.ring.change.simulation;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.util.Map;

/** What a client asks for. Every SET has a value of its own; INCR starts at 0, as in Redis. */
record Command(Verb verb, String key, Long value) {
  enum Verb {
    GET,
    SET,
    DELETE,
    INCR
  }

  Long runOn(Map<String, Long> data) {
    switch (verb) {
      case GET -> {}
      case SET -> data.put(key, value);
      case DELETE -> data.remove(key);
      case INCR -> data.merge(key, 1L, Long::sum);
    }
    return data.get(key);
  }

  byte[] keyBytes() {
    return key.getBytes(UTF_8);
  }
}
