package dev.ringway.session;

import dev.ringway.session.store.SessionStore;
import java.security.SecureRandom;
import java.util.Base64;
import java.util.regex.Pattern;

/** Session ids: 192 random bits, as 32 characters that are safe in a cookie. */
final class SessionIds {
  static final int LENGTH = 32;

  private static final Pattern SHAPE = Pattern.compile("[A-Za-z0-9_-]{" + LENGTH + "}");
  private static final int MAX_DRAWS = 32;
  private static final SecureRandom RANDOM = new SecureRandom();

  private SessionIds() {}

  /** Passes over ids whose server is down, so that it costs only the sessions already on it. */
  static String draw(SessionStore store) {
    String id = draw();
    for (int draws = 1; draws < MAX_DRAWS && !store.accepts(id); draws++) {
      id = draw();
    }
    return id;
  }

  private static String draw() {
    byte[] bits = new byte[LENGTH * 3 / 4];
    RANDOM.nextBytes(bits);
    return Base64.getUrlEncoder().encodeToString(bits);
  }

  static boolean isWellFormed(String text) {
    return SHAPE.matcher(text).matches();
  }
}
