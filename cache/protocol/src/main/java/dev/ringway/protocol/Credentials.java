package dev.ringway.protocol;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.security.MessageDigest;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * A password, as a server asks for it or as a client gives it.
 *
 * @param user null stands for Redis's default user. A server then takes any name in memcached's
 *     protocols, whose clients must all give one
 */
public record Credentials(@Nullable String user, String password) {
  public static final int MAX_BYTES = 4096;

  static final String DEFAULT_USER = "default";

  public Credentials {
    if (password.isEmpty()) {
      throw new IllegalArgumentException("the password is empty; give one, or remove the setting");
    }
    if (password.getBytes(UTF_8).length > MAX_BYTES) {
      throw new IllegalArgumentException(
          "the password is over " + MAX_BYTES + " bytes; shorten it");
    }
    if (user != null && !user.matches("[^\\s\\p{Cntrl}]{1,256}")) {
      throw new IllegalArgumentException("a user's name is one word of up to 256 characters");
    }
  }

  /**
   * Writes the request that logs in. A memcached with no password takes it for a plain {@code set},
   * so it is one that has expired already, and leaves nothing to read.
   */
  public void writeLogIn(Protocol protocol, Output out) {
    if (protocol == Protocol.MEMCACHED) {
      String both = name() + " " + password;
      out.write("set ringway:log-in 0 -1 " + both.getBytes(UTF_8).length + "\r\n");
      out.write(both.getBytes(UTF_8));
      out.endLine();
    } else if (user == null) {
      Resp.command(out, "AUTH", password);
    } else {
      Resp.command(out, "AUTH", user, password);
    }
  }

  /** The time that it takes depends only on the length of what is given. */
  boolean admit(Protocol protocol, byte[] givenUser, byte[] givenPassword) {
    boolean rightUser = MessageDigest.isEqual(givenUser, name().getBytes(UTF_8));
    boolean rightPassword = MessageDigest.isEqual(givenPassword, password.getBytes(UTF_8));
    return rightPassword && (rightUser || (user == null && protocol == Protocol.MEMCACHED));
  }

  private String name() {
    return Objects.requireNonNullElse(user, DEFAULT_USER);
  }

  /** Leaves the password out. */
  @Override
  public String toString() {
    return "the password of " + name();
  }
}
