package dev.ringway.handover.survey;

import dev.ringway.ring.Server;
import java.util.UUID;

/** A look at one server before a change. It throws {@link Unfit} or {@link AccessException}. */
interface Inspection extends AutoCloseable {
  /** Checks that the server can take part in a change, and describes it. */
  Profile profile();

  /** Whether it holds a live key of the pool. */
  boolean holdsData();

  /** Lists the keys into the census, with the sizes that it asks for. */
  void take(Census census);

  @Override
  void close();

  static Inspection open(Survey survey, Server server) {
    return survey.speaksResp()
        ? new RespInspection(server, survey)
        : new MemcachedInspection(server, survey);
  }

  /** Returns a key that nobody else uses, for a trial that leaves nothing behind. */
  static String scratchKey() {
    return "__ringway_trial_" + UUID.randomUUID();
  }
}
