package dev.ringway.replicated;

import dev.ringway.replicated.Message.Answer;
import dev.ringway.replicated.Message.Write;
import java.util.List;
import org.jgroups.Address;

/** A member's part in one view. */
sealed interface Role permits Coordinator, Follower {
  /** What a role reports to its replica. */
  interface Listener {
    /** The tables of all these members are equal, and writes may begin. */
    void started(List<String> addresses);

    void answered(Answer answer);
  }

  void begin();

  void receive(Address sender, List<Message> messages);

  /** Takes a write of this member's own, after the start. */
  void submit(Write write);
}
