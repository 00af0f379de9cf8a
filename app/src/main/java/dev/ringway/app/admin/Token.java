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

  private final String text;

  Token(String text) {
    this.text = text;
  }

  /** Reads a process's token from the file or else the environment. Null if neither has one. */
  public static @Nullable Token find(@Nullable Path file) {
    return find(
        file,
        "[!-~]{16,1024}",
        "a token has 16 to 1024 ASCII characters and no space; make one with 'openssl rand -hex 32'");
  }

  /** The same for a command, which may have been given a pool's password instead. */
  public static @Nullable Token findToSend(@Nullable Path file) {
    return find(
        file,
        "[ -~]+",
        "only ASCII can be sent; for a pool with another password, start its process with a token");
  }

  private static @Nullable Token find(@Nullable Path file, String form, String otherwise) {
    if (file == null && System.getenv().getOrDefault(VARIABLE, "").isEmpty()) {
      return null;
    }
    Origin origin = new Origin(file == null ? VARIABLE : FLAG);
    String secret =
        file == null ? Secrets.inEnvironment(VARIABLE, origin) : Secrets.inFile(file, origin);
    if (!secret.matches(form)) {
      throw origin.problem(otherwise);
    }
    return new Token(secret);
  }

  /** The value of the {@code Authorization} header. */
  public String authorization() {
    return SCHEME + text;
  }

  boolean isIn(String authorization) {
    return isIn(authorization, text);
  }

  /** The comparison takes a time that depends only on the length of what was sent. */
  static boolean isIn(String authorization, String secret) {
    return authorization.regionMatches(/* ignoreCase= */ true, 0, SCHEME, 0, SCHEME.length())
        && MessageDigest.isEqual(
            authorization.substring(SCHEME.length()).strip().getBytes(UTF_8),
            secret.getBytes(UTF_8));
  }
}
