package dev.ringway.messaging.rabbitmq;

import com.rabbitmq.client.AMQP;
import com.rabbitmq.client.ShutdownSignalException;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** The reason that the broker gave for closing a channel or a connection. */
record Refusal(int code, String text) {
  static Optional<Refusal> of(@Nullable Throwable failure) {
    if (failure == null) {
      return Optional.empty();
    }
    if (failure instanceof ShutdownSignalException signal) {
      if (signal.getReason() instanceof AMQP.Channel.Close close) {
        return Optional.of(new Refusal(close.getReplyCode(), close.getReplyText()));
      }
      if (signal.getReason() instanceof AMQP.Connection.Close close) {
        return Optional.of(new Refusal(close.getReplyCode(), close.getReplyText()));
      }
    }
    return of(failure.getCause());
  }

  static boolean is(int code, @Nullable Throwable failure) {
    return of(failure).filter(refusal -> refusal.code() == code).isPresent();
  }
}
