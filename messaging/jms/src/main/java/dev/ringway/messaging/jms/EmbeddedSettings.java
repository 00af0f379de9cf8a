package dev.ringway.messaging.jms;

import dev.ringway.messaging.spi.BrokerUrl;
import dev.ringway.messaging.spi.UrlOptions;
import java.net.InetAddress;
import java.net.UnknownHostException;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * What {@code embedded:FOLDER?listen=[HOST:]PORT&max-size=BYTES} says.
 *
 * @param listen {@code HOST:PORT}, if other processes may connect
 * @param maxSize of each queue or topic, in bytes
 */
record EmbeddedSettings(
    Path folder,
    @Nullable String listen,
    @Nullable Long maxSize,
    @Nullable String user,
    @Nullable String password) {
  private static final Pattern LISTEN = Pattern.compile("(?:(.+):)?([1-9][0-9]{0,4})");
  private static final Pattern SIZE = Pattern.compile("([0-9]{1,18})([kmg]?)");
  private static final long SMALLEST = 1 << 20;

  static EmbeddedSettings of(BrokerUrl url) {
    if (!url.hosts().isEmpty() || url.path().isEmpty()) {
      throw new IllegalArgumentException(
          "an embedded broker needs a folder and no host; write embedded:FOLDER");
    }
    new UrlOptions(url.options()).allowOnly(List.of("listen", "max-size"));
    String password = url.password();
    boolean hasLogin = password != null && !password.isEmpty();
    if (url.user() != null && !hasLogin) {
      throw new IllegalArgumentException(
          "the user has no password; write embedded://USER:PASSWORD@/FOLDER");
    }
    String listen = url.options().get("listen");
    String size = url.options().get("max-size");
    return new EmbeddedSettings(
        Path.of(url.path()).toAbsolutePath().normalize(),
        listen == null ? null : address(listen, hasLogin),
        size == null ? null : bytes(size),
        url.user(),
        password);
  }

  private static String address(String text, boolean hasLogin) {
    Matcher listen = LISTEN.matcher(text);
    if (!listen.matches() || Integer.parseInt(listen.group(2)) > 65_535) {
      throw new IllegalArgumentException("listen is '%s'; use PORT or HOST:PORT".formatted(text));
    }
    String host = Objects.requireNonNullElse(listen.group(1), "127.0.0.1");
    try {
      if (!hasLogin && !InetAddress.getByName(host).isLoopbackAddress()) {
        throw new IllegalArgumentException(
            "a broker that listens on %s needs a login; write embedded://USER:PASSWORD@/FOLDER"
                .formatted(host));
      }
    } catch (UnknownHostException unknown) {
      throw new IllegalArgumentException("listen names the unknown host " + host, unknown);
    }
    return host + ":" + listen.group(2);
  }

  private static long bytes(String text) {
    Matcher size = SIZE.matcher(text.toLowerCase(Locale.ROOT));
    if (size.matches()) {
      int shift = size.group(2).isEmpty() ? 0 : 10 * ("kmg".indexOf(size.group(2)) + 1);
      long bytes = (long) Math.scalb(Double.parseDouble(size.group(1)), shift);
      if (bytes >= SMALLEST) {
        return bytes;
      }
    }
    throw new IllegalArgumentException(
        "max-size is '%s'; use 1m or more, in bytes or with k, m or g".formatted(text));
  }

  /** Whether it names nothing but the folder. */
  boolean isBare() {
    return listen == null && maxSize == null && user == null;
  }

  @Override
  public String toString() {
    return folder.toString();
  }
}
