package dev.ringway.edge.cache;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.util.HexFormat;
import java.util.Locale;
import java.util.Objects;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * A URL as a person or a header gives it, in the form that requests have.
 *
 * @param authority empty if only a path was given
 */
record Url(boolean secure, String authority, String target) {
  private static final HexFormat HEX = HexFormat.of().withUpperCase();
  private static final Pattern FORM =
      Pattern.compile(
          "(?:(?<scheme>https?)://(?=[^/?#]))?(?<authority>[\\w.\\[\\]:-]*[\\w.\\]])?"
              + "(?<target>[/?][^#]*)?(?:#.*)?",
          Pattern.CASE_INSENSITIVE);

  /** Null if the text is neither an http or https URL, with or without its scheme, nor a path. */
  static @Nullable Url parse(String text) {
    Matcher parts = FORM.matcher(text);
    if (!parts.matches() || (parts.group("authority") == null && !text.startsWith("/"))) {
      return null;
    }
    boolean secure = "https".equalsIgnoreCase(parts.group("scheme"));
    String authority = Objects.requireNonNullElse(parts.group("authority"), "");
    String defaultPort = secure ? ":443" : ":80";
    if (authority.endsWith(defaultPort)) {
      authority = authority.substring(0, authority.length() - defaultPort.length());
    }
    String target = Objects.requireNonNullElse(parts.group("target"), "");
    return new Url(
        secure,
        authority.toLowerCase(Locale.ROOT),
        escaped(target.startsWith("/") ? target : "/" + target));
  }

  /** As a browser sends spaces and letters beyond ASCII. */
  private static String escaped(String target) {
    StringBuilder escaped = new StringBuilder();
    for (byte each : target.getBytes(UTF_8)) {
      if (each > ' ' && each < 0x7f) {
        escaped.append((char) each);
      } else {
        HEX.toHexDigits(escaped.append('%'), each);
      }
    }
    return escaped.toString();
  }
}
