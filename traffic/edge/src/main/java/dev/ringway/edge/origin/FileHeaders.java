package dev.ringway.edge.origin;

import java.net.URLConnection;
import java.time.Duration;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;

/** What both origins say of a file that does not say it itself. */
final class FileHeaders {
  private static final String TEXT = "; charset=utf-8";

  /** What the JDK's table lacks in some version, or gives without a character set. */
  private static final Map<String, String> TYPES =
      Map.ofEntries(
          Map.entry("html", "text/html" + TEXT),
          Map.entry("htm", "text/html" + TEXT),
          Map.entry("css", "text/css" + TEXT),
          Map.entry("js", "text/javascript" + TEXT),
          Map.entry("mjs", "text/javascript" + TEXT),
          Map.entry("txt", "text/plain" + TEXT),
          Map.entry("md", "text/markdown" + TEXT),
          Map.entry("csv", "text/csv" + TEXT),
          Map.entry("vtt", "text/vtt" + TEXT),
          Map.entry("json", "application/json"),
          Map.entry("map", "application/json"),
          Map.entry("webmanifest", "application/manifest+json"),
          Map.entry("wasm", "application/wasm"),
          Map.entry("m3u8", "application/vnd.apple.mpegurl"),
          Map.entry("svg", "image/svg+xml"),
          Map.entry("webp", "image/webp"),
          Map.entry("avif", "image/avif"),
          Map.entry("ico", "image/x-icon"),
          Map.entry("woff", "font/woff"),
          Map.entry("woff2", "font/woff2"),
          Map.entry("ttf", "font/ttf"),
          Map.entry("otf", "font/otf"),
          Map.entry("mp3", "audio/mpeg"),
          Map.entry("mp4", "video/mp4"),
          Map.entry("webm", "video/webm"));

  private FileHeaders() {}

  static String typeOf(String fileName) {
    int dot = fileName.lastIndexOf('.');
    String extension = dot < 0 ? "" : fileName.substring(dot + 1).toLowerCase(Locale.ROOT);
    String type =
        TYPES.getOrDefault(extension, URLConnection.guessContentTypeFromName("." + extension));
    return Objects.requireNonNullElse(type, "application/octet-stream");
  }

  /** Public, since a file is the same for every user, with or without cookies. */
  static String cacheControl(Duration maxAge) {
    if (maxAge.isNegative()) {
      throw new IllegalArgumentException(
          "the files' lifetime is %d s; use 0 or more".formatted(maxAge.toSeconds()));
    }
    return "public, max-age=" + maxAge.toSeconds();
  }
}
