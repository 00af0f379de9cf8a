package dev.ringway.handover.survey;

import dev.ringway.ring.Server;
import dev.ringway.ring.change.ChangeRefusedException;
import dev.ringway.ring.change.Changes;

/** A reason to refuse a change. {@link Survey} adds what was asked for. */
final class Unfit extends RuntimeException {
  private final String fix;

  Unfit(String cause, String fix) {
    super(cause, null, false, false);
    this.fix = fix;
  }

  static Unfit unusable(Server server, AccessException failure) {
    return new Unfit(
        "%s cannot be used (%s)".formatted(server.label(), failure.getMessage()),
        "Check that %s is the right address, that the server runs, and that its kind, password, TLS and database are the pool's"
            .formatted(server.address()));
  }

  static Unfit router(Server server) {
    return new Unfit(
        server.label() + " is a Ringway router", "Give the address of a server that holds keys");
  }

  static Unfit cannotList(Server server, AccessException failure, String fix) {
    return new Unfit(
        "%s cannot list its keys (%s)".formatted(server.label(), failure.getMessage()), fix);
  }

  ChangeRefusedException asRefusalTo(String action) {
    return Changes.refusal(action, String.valueOf(getMessage()), fix);
  }
}
