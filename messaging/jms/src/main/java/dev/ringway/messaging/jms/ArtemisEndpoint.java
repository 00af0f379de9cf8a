package dev.ringway.messaging.jms;

import dev.ringway.messaging.spi.BrokerUrl;
import dev.ringway.messaging.spi.UrlOptions;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.apache.activemq.artemis.api.core.TransportConfiguration;
import org.apache.activemq.artemis.core.remoting.impl.netty.NettyConnectorFactory;
import org.apache.activemq.artemis.core.remoting.impl.netty.TransportConstants;
import org.jspecify.annotations.Nullable;

/**
 * How to reach an Artemis.
 *
 * @param checked whether its settings have to be looked at before use
 * @param crashes of this process, if the broker runs in it
 */
record ArtemisEndpoint(
    List<TransportConfiguration> transports,
    @Nullable String user,
    @Nullable String password,
    boolean checked,
    @Nullable Crashes crashes,
    Runnable onClose) {

  private static final long BATCH_DELAY_MILLIS = 25;

  static ArtemisEndpoint remote(BrokerUrl url, Duration timeout) {
    UrlOptions options = new UrlOptions(url.options());
    options.allowOnly(List.of("tls", "ca", "check"));
    Map<String, Object> common = new HashMap<>();
    common.put(TransportConstants.NETTY_CONNECT_TIMEOUT, Jms.millis(timeout));
    // Else each message of a transaction is a write of its own. A commit does not wait for this.
    common.put(TransportConstants.BATCH_DELAY, BATCH_DELAY_MILLIS);
    if (options.tls().isPresent()) {
      common.put(TransportConstants.SSL_ENABLED_PROP_NAME, true);
      common.put(TransportConstants.VERIFY_HOST_PROP_NAME, true);
      String ca = url.options().get("ca");
      if (ca != null) {
        common.put(TransportConstants.TRUSTSTORE_PATH_PROP_NAME, ca);
        common.put(TransportConstants.TRUSTSTORE_TYPE_PROP_NAME, "PEMCA");
      }
    }
    List<TransportConfiguration> transports =
        url.addresses(Jms.DEFAULT_PORT).stream()
            .map(
                address ->
                    new TransportConfiguration(
                        NettyConnectorFactory.class.getName(), at(address, common)))
            .toList();
    boolean checked = options.choice("check", "true", "false").equals("true");
    return new ArtemisEndpoint(transports, url.user(), url.password(), checked, null, () -> {});
  }

  /** Adds a {@code HOST:PORT} to a transport's parameters. */
  static Map<String, Object> at(String address, Map<String, Object> others) {
    int colon = address.lastIndexOf(':');
    Map<String, Object> parameters = new HashMap<>(others);
    parameters.put(
        TransportConstants.HOST_PROP_NAME, address.substring(0, colon).replaceAll("[\\[\\]]", ""));
    parameters.put(
        TransportConstants.PORT_PROP_NAME, Integer.valueOf(address.substring(colon + 1)));
    return parameters;
  }

  boolean inProcess() {
    return crashes != null;
  }

  @Override
  public String toString() {
    return "an Artemis endpoint";
  }
}
