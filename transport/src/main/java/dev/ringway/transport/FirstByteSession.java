package dev.ringway.transport;

import java.util.function.IntFunction;
import org.jspecify.annotations.Nullable;

/** Lets the first byte of a connection choose its session. */
public final class FirstByteSession implements Session {
  private final Connection client;
  private final IntFunction<Session> sessions;
  private @Nullable Session chosen;

  /** {@code sessions} is given 0 for a client that is refused before it has sent anything. */
  public FirstByteSession(Connection client, IntFunction<Session> sessions) {
    this.client = client;
    this.sessions = sessions;
  }

  @Override
  public int received(byte[] bytes, int from, int to) {
    return chosenBy(bytes[from]).received(bytes, from, to);
  }

  private Session chosenBy(int firstByte) {
    if (chosen == null) {
      chosen = sessions.apply(firstByte);
    }
    return chosen;
  }

  @Override
  public void inputEnded() {
    if (chosen == null) {
      client.finish();
    } else {
      chosen.inputEnded();
    }
  }

  @Override
  public void refused(String reason, int firstByte) {
    chosenBy(firstByte).refused(reason);
  }

  @Override
  public boolean owesReplies() {
    return chosen != null && chosen.owesReplies();
  }

  @Override
  public boolean isAtRest() {
    return chosen == null || chosen.isAtRest();
  }

  @Override
  public void closed() {
    if (chosen != null) {
      chosen.closed();
    }
  }
}
