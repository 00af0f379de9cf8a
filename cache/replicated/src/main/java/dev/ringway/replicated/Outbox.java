package dev.ringway.replicated;

import java.util.List;
import org.jgroups.Address;

/** Sends messages within one view. It neither blocks nor calls back. */
interface Outbox {
  void send(Iterable<Address> recipients, Message message);

  default void send(Address recipient, Message message) {
    send(List.of(recipient), message);
  }
}
