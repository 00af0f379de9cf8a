package dev.ringway.check;

import dev.ringway.transport.Address;
import io.netty.util.NetUtil;
import java.net.InetAddress;
import java.util.Locale;
import java.util.Objects;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * A backend that is known by its IP address.
 *
 * @param port 0 if none was given
 * @param secure whether its checks speak TLS
 */
public record Target(InetAddress address, int port, boolean secure) {
  /** No leading zeros, which some programs read as octal. */
  private static final String IPV4 = "(?:(?:0|[1-9]\\d{0,2})\\.){3}(?:0|[1-9]\\d{0,2})";

  private static final String IPV6 = "[0-9a-f]*:[0-9a-f]*:[0-9a-f:.]*";
  private static final Pattern FORMS =
      Pattern.compile(
          "(?<scheme>https?://)?(?:(?<v4>%s)|\\[(?<v6>%s)])(?::(?<port>\\d{1,5}))?/?|(?<bare>%s)"
              .formatted(IPV4, IPV6, IPV6));

  public Target {
    if (port < 0 || port > 65_535) {
      throw new IllegalArgumentException("port " + port + " does not exist; use 1 to 65535");
    }
    if (address.isAnyLocalAddress() || address.isMulticastAddress()) {
      throw new IllegalArgumentException(
          NetUtil.toAddressString(address) + " is not one machine's address; give the backend's");
    }
  }

  /**
   * Reads {@code IP}, {@code IP:PORT}, {@code [IPv6]:PORT}, or a URL with such a host.
   *
   * @throws IllegalArgumentException with the cause and the fix
   */
  public static Target parse(String text) {
    Matcher parts = FORMS.matcher(text.strip().toLowerCase(Locale.ROOT));
    InetAddress address =
        parts.matches() ? NetUtil.createInetAddressFromIpAddressString(hostOf(parts)) : null;
    if (address == null) {
      throw new IllegalArgumentException(
          "'%s' is not an IP address; write it like 10.0.0.1, 10.0.0.1:80 or [fd00::1]:80"
              .formatted(text.replaceAll("(?s)^.*@", "...@").replaceAll("(?s)\\?.*", "?...")));
    }
    String scheme = parts.group("scheme");
    boolean secure = "https://".equals(scheme);
    if (parts.group("port") == null) {
      return new Target(address, scheme == null ? 0 : secure ? 443 : 80, secure);
    }
    int port = Integer.parseInt(parts.group("port"));
    if (port == 0) {
      throw new IllegalArgumentException("'%s' has port 0; use 1 to 65535".formatted(text));
    }
    return new Target(address, port, secure);
  }

  private static String hostOf(Matcher parts) {
    return Stream.of("v4", "v6", "bare")
        .map(parts::group)
        .filter(Objects::nonNull)
        .findFirst()
        .orElseThrow();
  }

  /** Gives it this port if it has none. */
  public Target orPort(int byDefault) {
    return port == 0 ? new Target(address, byDefault, secure) : this;
  }

  /** The address in its shortest form, without brackets. */
  public String host() {
    return NetUtil.toAddressString(address);
  }

  Address.Tcp socket() {
    return new Address.Tcp(host(), port);
  }

  /** The value of a {@code Host} header. */
  String authority() {
    String full = socket().toString();
    return port == 0 || port == (secure ? 443 : 80)
        ? full.substring(0, full.lastIndexOf(':'))
        : full;
  }

  @Override
  public String toString() {
    return port == 0 ? host() : socket().toString();
  }
}
