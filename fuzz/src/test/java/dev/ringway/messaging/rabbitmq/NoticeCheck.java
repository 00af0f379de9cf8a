package dev.ringway.messaging.rabbitmq;

import dev.ringway.fuzz.Check;
import dev.ringway.fuzz.Oracles;

/** What the consumers of one source on RabbitMQ say to each other. */
public final class NoticeCheck {
  public static final Check CHECK =
      new Check(
          "notices",
          input ->
              Oracles.roundTrip(input, bytes -> Notice.decode(bytes).orElse(null), Notice::encode),
          Notice.ROLL_CALL.encode());

  private NoticeCheck() {}
}
