package dev.ringway.testkit;

import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A Kafka cluster of one process, which is both broker and controller. It runs from this JVM's
 * class path, which must hold {@code org.apache.kafka:kafka_2.13}.
 */
public final class KafkaBroker implements AutoCloseable {
  /** What {@code kafka-storage format} leaves, without the cost of one more JVM. */
  private static final String FORMAT = "version=1\nnode.id=1\ncluster.id=cmluZ3dheS10ZXN0LWlkcw\n";

  private static final String SETTINGS =
      """
      process.roles=broker,controller
      node.id=1
      controller.listener.names=CONTROLLER
      listener.security.protocol.map=CONTROLLER:PLAINTEXT,PLAINTEXT:PLAINTEXT,SASL_SSL:SASL_SSL
      offsets.topic.replication.factor=1
      offsets.topic.num.partitions=1
      log.cleaner.dedupe.buffer.size=2097152
      log.index.size.max.bytes=1048576
      group.initial.rebalance.delay.ms=0
      group.min.session.timeout.ms=1000
      # After a kill, the controller admits the broker only when its old session has run out.
      broker.session.timeout.ms=3000
      broker.heartbeat.interval.ms=500
      """;

  private static final String TLS_SETTINGS =
      """
      authorizer.class.name=org.apache.kafka.metadata.authorizer.StandardAuthorizer
      allow.everyone.if.no.acl.found=true
      ssl.keystore.type=PEM
      ssl.keystore.location=%s
      sasl.enabled.mechanisms=PLAIN
      listener.name.sasl_ssl.plain.sasl.jaas.config=\
      org.apache.kafka.common.security.plain.PlainLoginModule required user_%s="%s";
      """;

  private final ScratchFolder folder = ScratchFolder.create();
  private final int tlsPort = Ports.free();
  private final RealServer server;

  private KafkaBroker(@Nullable Login login) {
    int port = Ports.free();
    int controllerPort = Ports.free();
    List<String> listeners = new ArrayList<>();
    listeners.add("PLAINTEXT://127.0.0.1:" + port);
    listeners.add("CONTROLLER://127.0.0.1:" + controllerPort);
    List<String> settings = new ArrayList<>(List.of(SETTINGS));
    if (login != null) {
      listeners.add("SASL_SSL://127.0.0.1:" + tlsPort);
      String keys = folder.write("keys.pem", login.keyAndCertificate()).toString();
      settings.add(TLS_SETTINGS.formatted(keys, login.user(), login.password()));
    }
    settings.add("listeners=" + String.join(",", listeners));
    settings.add("controller.quorum.voters=1@127.0.0.1:" + controllerPort);
    settings.add("log.dirs=" + folder.file("data"));
    folder.file("data").mkdir();
    folder.write("data/meta.properties", FORMAT);
    String file = folder.write("server.properties", String.join("\n", settings)).toString();
    server = RealServer.start(Jvm.command("kafka.Kafka", file), port);
  }

  public static KafkaBroker start() {
    return new KafkaBroker(null);
  }

  /** Starts one with a second port, which asks for TLS and this login. It obeys ACLs. */
  public static KafkaBroker start(Login login) {
    return new KafkaBroker(login);
  }

  public String url() {
    return "kafka://" + server.address();
  }

  public int tlsPort() {
    return tlsPort;
  }

  /** The process. What it stored outlasts a restart. */
  public RealServer server() {
    return server;
  }

  @Override
  public void close() {
    server.close();
    folder.close();
  }
}
