package dev.ringway.brokers;

import static dev.ringway.brokers.SharedBrokers.AUTHORITY;
import static dev.ringway.brokers.SharedBrokers.PASSWORD_IN_URL;
import static dev.ringway.brokers.Waits.PATIENCE;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.ringway.client.codec.Codecs;
import dev.ringway.messaging.MessageQueue;
import dev.ringway.messaging.Messaging;
import dev.ringway.messaging.MessagingException;
import dev.ringway.testkit.Authority;
import java.io.PrintWriter;
import java.io.StringWriter;

/** Logins and TLS, through the URL alone. */
@SharesBroker
class AccessTest {
  private static final String HOST = "127.0.0.1";

  @OnKafkaAndRabbit
  void aRequestIsAnsweredOverTls(BrokerKind kind) {
    try (Messaging messaging = connect(kind, PASSWORD_IN_URL, HOST, AUTHORITY)) {
      MessageQueue<String> queue = messaging.queue(SharedBrokers.newName(), Codecs.text());
      queue.consumer().startReplying(Codecs.text(), message -> message.value() + "!");

      assertThat(queue.message("hello").request(Codecs.text(), PATIENCE).join())
          .isEqualTo("hello!");
    }
  }

  @OnKafkaAndRabbit
  void aWrongPasswordIsNamedAndNotShown(BrokerKind kind) {
    assertRefused(connect(kind, "hunter2%22%5C", HOST, AUTHORITY), "refused the login");
  }

  @OnKafkaAndRabbit
  void aCertificateOfAnotherAuthorityIsRefused(BrokerKind kind) {
    Authority other = Authority.in(SharedBrokers.FOLDER.path());

    assertRefused(connect(kind, PASSWORD_IN_URL, HOST, other), "TLS handshake");
  }

  @OnKafkaAndRabbit
  void aCertificateForAnotherNameIsRefused(BrokerKind kind) {
    assertRefused(connect(kind, PASSWORD_IN_URL, "localhost", AUTHORITY), "TLS handshake");
  }

  @OnKafkaAndRabbit
  void aMisspeltOptionIsRefusedWithoutItsValue(BrokerKind kind) {
    assertThatThrownBy(() -> Messaging.connect(kind.scheme() + "://" + HOST + ":1?pasword=hunter2"))
        .isInstanceOf(IllegalArgumentException.class)
        .hasMessageContainingAll("pasword", "tls, ca")
        .hasMessageNotContaining("hunter2");
  }

  private static void assertRefused(Messaging messaging, String cause) {
    try (messaging) {
      assertThatThrownBy(() -> messaging.admin().ping())
          .isInstanceOf(MessagingException.class)
          .hasMessageContaining(cause)
          .satisfies(failure -> assertThat(traceOf(failure)).doesNotContain("hunter2"));
    }
  }

  private static String traceOf(Throwable failure) {
    StringWriter trace = new StringWriter();
    failure.printStackTrace(new PrintWriter(trace));
    return trace.toString();
  }

  private static Messaging connect(
      BrokerKind kind, String password, String host, Authority trusted) {
    int port =
        kind == BrokerKind.KAFKA
            ? SharedBrokers.kafka().tlsPort()
            : SharedBrokers.rabbit().tlsPort();
    String url =
        "%s://%s:%s@%s:%d?partitions=1&tls=true&ca=%s"
            .formatted(
                kind.scheme(), SharedBrokers.USER, password, host, port, trusted.certificate());
    return Messaging.builder(url).timeout(PATIENCE).build();
  }
}
