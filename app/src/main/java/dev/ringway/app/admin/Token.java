package dev.ringway.app.admin;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.ringway.app.input.Origin;
import dev.ringway.app.input.Secrets;
import java.nio.file.Path;
import java.security.MessageDigest;
import org.jspecify.annotations.Nullable;

/** The secret that the admin API asks for. No message, and not its {@code toString}, shows it. */
public final class Token {
  public static final String VARIABLE = "RINGWAY_ADMIN_TOKEN";
  public static final String FLAG = "--admin-token-file";

  private static final String SCHEME = "Bearer ";
  private static final String FORM = "[!-~]{16,1024}";

  private final String text;

  Token(String text) {
    if (!text.matches(FORM)) {
      throw new IllegalArgumentException(
          "a token has 16 to 1024 ASCII characters and no space; make one with 'openssl rand -hex"
              + " 32'");
    }
    this.text = text;
  }

  /** Reads the file or, without one, the environment. Returns null if neither has a token. */
  public static @Nullable Token find(@Nullable Path file) {
    if (file == null && System.getenv().getOrDefault(VARIABLE, "").isEmpty()) {
      return null;
    }
    Origin origin = new Origin(file == null ? VARIABLE : FLAG);
    String secret =
        file == null ? Secrets.inEnvironment(VARIABLE, origin) : Secrets.inFile(file, origin);
    return origin.check(() -> new Token(secret));
  }

  /** The value of the {@code Authorization} header. */
  public String authorization() {
    return SCHEME + text;
  }

  /** The comparison takes a time that depends only on the length of what was sent. */
  boolean isIn(String authorization) {
    return authorization.regionMatches(/* ignoreCase= */ true, 0, SCHEME, 0, SCHEME.length())
        && MessageDigest.isEqual(
            authorization.substring(SCHEME.length()).strip().getBytes(UTF_8), text.getBytes(UTF_8));
  }
}
