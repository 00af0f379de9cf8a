package dev.ringway.messaging.spi;

import java.util.Locale;
import java.util.Optional;

/**
 * A place on the broker.
 *
 * @param name ASCII letters, digits, hyphens and underscores; a store's may have dots too
 * @param subscription empty for every other kind
 */
public record Destination(Kind kind, String name, String subscription) {
  /** What a destination is for. */
  public enum Kind {
    QUEUE,
    /** Copies each message to the subscriptions that exist. */
    TOPIC,
    /** A queue that is fed by the topic {@code name}. */
    SUBSCRIPTION,
    /** A durable list without keys or consumers, such as of dead letters. It is browsed. */
    STORE,
    /** The results for one connection. Not durable, and nothing of it outlasts its receiver. */
    REPLIES
  }

  public static Destination queue(String name) {
    return new Destination(Kind.QUEUE, name, "");
  }

  public static Destination topic(String name) {
    return new Destination(Kind.TOPIC, name, "");
  }

  public static Destination subscription(String topic, String name) {
    return new Destination(Kind.SUBSCRIPTION, topic, name);
  }

  public static Destination store(String name) {
    return new Destination(Kind.STORE, name, "");
  }

  public static Destination replies(String connection) {
    return new Destination(Kind.REPLIES, connection, "");
  }

  /** Reads a {@link #qualifiedName}, and returns nothing for the names of other applications. */
  public static Optional<Destination> ofQualifiedName(String text) {
    String[] parts = text.split("\\.", 3);
    if (parts.length < 3 || !parts[0].equals("ringway")) {
      return Optional.empty();
    }
    String[] names = parts[2].split("\\.", -1);
    return Optional.ofNullable(
        switch (parts[1]) {
          case "queue" -> names.length == 1 ? queue(names[0]) : null;
          case "topic" -> names.length == 1 ? topic(names[0]) : null;
          case "subscription" -> names.length == 2 ? subscription(names[0], names[1]) : null;
          case "store" -> store(parts[2]);
          case "replies" -> names.length == 1 ? replies(names[0]) : null;
          default -> null;
        });
  }

  /** Returns {@code ringway.KIND.NAME[.SUBSCRIPTION]}, which every broker accepts as a name. */
  public String qualifiedName() {
    String qualified = "ringway." + kind.name().toLowerCase(Locale.ROOT) + "." + name;
    return subscription.isEmpty() ? qualified : qualified + "." + subscription;
  }

  /** Returns the name that users know. */
  @Override
  public String toString() {
    return subscription.isEmpty() ? name : name + "/" + subscription;
  }
}
