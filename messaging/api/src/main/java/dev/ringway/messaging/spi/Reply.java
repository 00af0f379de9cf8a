package dev.ringway.messaging.spi;

/** The delivery of a reply, which the broker has forgotten already. */
@SuppressWarnings("ArrayRecordComponent") // As the interface has it.
public record Reply(byte[] bytes) implements Delivery {
  @Override
  public int count() {
    return 1;
  }

  @Override
  public void acknowledge() {}
}
