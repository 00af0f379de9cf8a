package dev.ringway.spring.messaging;

import java.lang.annotation.Documented;
import java.lang.annotation.ElementType;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;

/**
 * Makes a bean's method the handler of a queue, or of a topic's subscription. Returning
 * acknowledges the message, and throwing has it retried.
 *
 * <p>The method takes a {@code T} or a {@code Message<T>}; with {@link #batch}, a list of either.
 * What it returns is the result for a sender that asked for one. A {@code String} is UTF-8, a
 * {@code byte[]} is taken as it is, a type with a public constant {@code CODEC} is read by that,
 * and any other is JSON. Each text may be a {@code ${placeholder}}.
 */
@Documented
@Retention(RetentionPolicy.RUNTIME)
@Target({ElementType.METHOD, ElementType.ANNOTATION_TYPE})
public @interface RingwayListener {
  String queue() default "";

  /** In place of a queue, with a {@link #subscription}. */
  String topic() default "";

  /** Gets every event of the topic. The instances of an application share it. */
  String subscription() default "";

  /**
   * Runs the method in a transaction that records the message in the inbox, so that its effect on
   * the database happens once. It needs the dependency {@code ringway-messaging-jdbc}.
   */
  boolean once() default false;

  /** How many calls may run at once in this instance; 1 by default. */
  String concurrency() default "";

  /** The most messages a second in this instance; no limit by default. */
  String rate() default "";

  /** The most messages in one call. */
  String batch() default "";

  /** How long a message may wait for its batch to fill. */
  String batchWait() default "100ms";

  /** Calls with one message before it becomes a dead letter; 10 by default. */
  String attempts() default "";

  /** The pause after the first failure, which then doubles up to a minute; 200ms by default. */
  String retryDelay() default "";

  /** The name of a {@code Codec} bean that reads the messages. */
  String codec() default "";
}
