package dev.ringway.messaging.spi;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.net.URLDecoder;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * {@code SCHEME://[USER:PASSWORD@]HOST[:PORT][,HOST[:PORT]...][/PATH][?NAME=VALUE&...]}, or {@code
 * SCHEME:PATH[?...]} with no hosts. Its text and its errors leave out credentials and options.
 *
 * @param hosts each as it was written, with or without a port
 */
public record BrokerUrl(
    String scheme,
    @Nullable String user,
    @Nullable String password,
    List<String> hosts,
    String path,
    Map<String, String> options) {
  private static final Pattern URL =
      Pattern.compile(
          "(?<scheme>[a-zA-Z][a-zA-Z0-9+]*):"
              + "(?://(?:(?<user>[^:@/?]*)(?::(?<password>[^/?]*))?@)?(?<hosts>[^/?@]*))?"
              + "(?<path>[^?]*)(?:\\?(?<options>.*))?");
  private static final Pattern HOST =
      Pattern.compile("(?:[\\w.-]+|\\[[0-9a-fA-F:.]+])(?::(?<port>[0-9]{1,5}))?");

  public static BrokerUrl parse(String text) {
    Matcher url = URL.matcher(text.strip());
    if (!url.matches()) {
      throw malformed("it has no scheme");
    }
    String hostList = Objects.requireNonNullElse(url.group("hosts"), "");
    List<String> hosts = hostList.isEmpty() ? List.of() : List.of(hostList.split(",", -1));
    if (!hosts.stream().allMatch(BrokerUrl::isHost) || hasStrayLogin(url, hosts)) {
      throw malformed("a host or port is wrong, or a /, ? or @ needs %-encoding");
    }
    String user = url.group("user");
    String password = url.group("password");
    return new BrokerUrl(
        url.group("scheme").toLowerCase(Locale.ROOT),
        user == null ? null : decode(user),
        password == null ? null : decode(password),
        hosts,
        url.group("path"),
        options(Objects.requireNonNullElse(url.group("options"), "")));
  }

  /** Returns each host as {@code HOST:PORT}, and refuses a URL that has none. */
  public List<String> addresses(int defaultPort) {
    if (hosts.isEmpty()) {
      throw new IllegalArgumentException(
          "the broker URL has no host; write %s://HOST:%s".formatted(scheme, defaultPort));
    }
    return hosts.stream()
        .map(host -> host.matches(".*:[0-9]+") ? host : host + ":" + defaultPort)
        .toList();
  }

  @Override
  public String toString() {
    return scheme + ":" + (hosts.isEmpty() ? "" : "//" + String.join(",", hosts)) + path;
  }

  /**
   * A password that was not encoded, or lacks its two slashes, would be shown as something else.
   */
  private static boolean hasStrayLogin(Matcher url, List<String> hosts) {
    String rest = url.group().substring(url.start("path"));
    boolean isOnlyAPath = hosts.isEmpty() && url.group("user") == null;
    boolean isFolder = hosts.isEmpty() && url.group("scheme").equalsIgnoreCase("embedded");
    return (isOnlyAPath || isFolder) ? rest.matches("[^/?]*:.*@.*") : rest.contains("@");
  }

  private static boolean isHost(String text) {
    Matcher host = HOST.matcher(text);
    return host.matches()
        && (host.group("port") == null || Integer.parseInt(host.group("port")) <= 65_535);
  }

  private static Map<String, String> options(String query) {
    Map<String, String> options = new LinkedHashMap<>();
    for (String option : query.split("&", -1)) {
      int equals = option.indexOf('=');
      if (equals > 0) {
        options.put(decode(option.substring(0, equals)), decode(option.substring(equals + 1)));
      } else if (!option.isEmpty()) {
        throw malformed("an option is not NAME=VALUE");
      }
    }
    return Collections.unmodifiableMap(options);
  }

  @SuppressWarnings("UnusedException") // Its message would quote the secret.
  private static String decode(String text) {
    try {
      return URLDecoder.decode(text.replace("+", "%2B"), UTF_8);
    } catch (IllegalArgumentException badEscape) {
      throw malformed("a % is not followed by two hex digits, and must be written %25");
    }
  }

  private static IllegalArgumentException malformed(String why) {
    return new IllegalArgumentException(
        "cannot read the broker URL: "
            + why
            + "; write embedded:FOLDER or SCHEME://[USER:PASSWORD@]HOST:PORT");
  }
}
