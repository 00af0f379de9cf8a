package dev.ringway.messaging.jms;

import jakarta.jms.JMSException;
import java.util.List;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.apache.activemq.artemis.api.core.ActiveMQSecurityException;
import org.apache.activemq.artemis.api.core.client.ClientMessage;
import org.apache.activemq.artemis.api.core.client.ClientRequestor;
import org.apache.activemq.artemis.api.core.client.ClientSession;
import org.apache.activemq.artemis.api.core.management.ManagementHelper;
import org.apache.activemq.artemis.api.core.management.ResourceNames;

/** Calls to Artemis's management address. */
final class ArtemisManagement {

  /** By default, Artemis drops a message after ten deliveries. */
  private static final String SAFE_SETTINGS =
      "{\"maxDeliveryAttempts\":-1,\"redeliveryDelay\":0,\"noExpiry\":true}";

  private static final String ADVICE =
      "set max-delivery-attempts to -1, no-expiry to true and no DROP policy";
  private static final Pattern DROPS = Pattern.compile("FullMessagePolicy\"\\s*:\\s*\"DROP\"");
  private static final Pattern EXPIRES = Pattern.compile("[eE]xpiryDelay\"\\s*:\\s*[0-9]");

  /** Each call makes the broker create a queue, so an address is checked only once. */
  private final Set<String> checked = ConcurrentHashMap.newKeySet();

  /**
   * Overrides the settings that lose messages, and refuses an address that may still lose any.
   *
   * @param isNew whether the broker lacks it; then it may not be the broker that was checked
   */
  void makeSafe(ClientSession session, String address, boolean isNew) throws JMSException {
    if (!isNew && checked.contains(address)) {
      return;
    }
    try {
      String settings = settingsOf(session, address);
      if (DROPS.matcher(settings).find()) {
        throw new JMSException(
            "it drops messages for %s when it is full; set its policy to PAGE, BLOCK or FAIL"
                .formatted(address));
      }
      if (!isSafe(settings)) {
        // This pattern outranks the operator's wildcards, and replaces none of their entries.
        call(session, "addAddressSettings", address + ".#", SAFE_SETTINGS);
        if (!isSafe(settingsOf(session, address))) {
          throw new JMSException(
              "its settings for %s lose messages; %s".formatted(address, ADVICE));
        }
      }
      checked.add(address);
    } catch (Refused refused) {
      throw new JMSException(
          "its default settings lose messages, and cannot be checked: %s; allow that, or %s for ringway.# and add check=false to the URL"
              .formatted(refused.getMessage(), ADVICE));
    }
  }

  private static String settingsOf(ClientSession session, String address) throws JMSException {
    return call(session, "getAddressSettingsAsJSON", address).toString();
  }

  private static boolean isSafe(String settings) {
    return settings.contains("\"maxDeliveryAttempts\":-1")
        && (settings.contains("\"noExpiry\":true") || !EXPIRES.matcher(settings).find());
  }

  List<String> queueNames(ClientSession session) throws JMSException {
    return Stream.of((Object[]) call(session, "getQueueNames")).map(Object::toString).toList();
  }

  private static Object call(ClientSession session, String operation, Object... arguments)
      throws JMSException {
    try (ClientRequestor requestor = new ClientRequestor(session, "activemq.management")) {
      ClientMessage request = session.createMessage(true);
      ManagementHelper.putOperationInvocation(request, ResourceNames.BROKER, operation, arguments);
      // A durable message is sent with a round trip, so a refusal is heard at once.
      ClientMessage reply = requestor.request(request);
      if (reply == null) {
        throw new JMSException("the connection was lost");
      }
      Object result = ManagementHelper.getResult(reply);
      if (!ManagementHelper.hasOperationSucceeded(reply)) {
        throw new Refused(String.valueOf(result));
      }
      return result;
    } catch (ActiveMQSecurityException denied) {
      throw new Refused("the user lacks the permission 'manage': " + denied.getMessage());
    } catch (JMSException failure) {
      throw failure;
    } catch (Exception failure) {
      throw ArtemisVendor.asJms(failure);
    }
  }

  private static final class Refused extends JMSException {
    Refused(String reason) {
      super(reason);
    }
  }
}
