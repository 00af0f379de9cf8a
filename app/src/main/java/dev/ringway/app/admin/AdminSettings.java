package dev.ringway.app.admin;

import dev.ringway.app.input.Origin;
import dev.ringway.transport.Address;
import java.util.List;
import javax.net.ssl.SSLContext;
import org.jspecify.annotations.Nullable;

/**
 * Where the admin API listens, and whom it lets in.
 *
 * @param isAskedFor whether the user wants it; if not, a process runs on when the port is taken
 * @param hosts the names by which it is reached, besides localhost and IP addresses
 */
public record AdminSettings(
    Address.Tcp address,
    boolean isAskedFor,
    List<String> hosts,
    @Nullable Token token,
    @Nullable SSLContext tls) {
  public static final AdminSettings DEFAULT =
      new AdminSettings(Address.loopback(AdminServer.DEFAULT_PORT), false, List.of(), null, null);

  public AdminSettings {
    if (token == null && !address.isLocal()) {
      throw new IllegalArgumentException(
          "other machines could reach %s and change what runs here; give a token with %s or %s"
              .formatted(address, Token.FLAG, Token.VARIABLE));
    }
  }

  /** The flags that set its address. */
  public Origin origin() {
    return new Origin(address.isLocal() ? "--admin-port" : "--admin-bind and --admin-port");
  }
}
