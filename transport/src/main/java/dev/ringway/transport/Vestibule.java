package dev.ringway.transport;

import java.util.function.BooleanSupplier;

/**
 * Shows a session only so much of what a client sends before it has logged in. That bounds what a
 * stranger can make a server hold, in requests and in replies, and its guesses on one connection.
 */
public final class Vestibule implements Session {
  private static final int MAX_BYTES = 16 * 1024;

  private final Connection client;
  private final Session session;
  private final BooleanSupplier loggedIn;
  private int allowed = MAX_BYTES;

  private Vestibule(Connection client, Session session, BooleanSupplier loggedIn) {
    this.client = client;
    this.session = session;
    this.loggedIn = loggedIn;
  }

  /** Returns the session itself if its new client needs no password. */
  public static Session before(Session session, Connection client, BooleanSupplier loggedIn) {
    return loggedIn.getAsBoolean() ? session : new Vestibule(client, session, loggedIn);
  }

  @Override
  public int received(byte[] bytes, int from, int to) {
    if (loggedIn.getAsBoolean()) {
      return session.received(bytes, from, to);
    }
    int shown = from + Math.min(to - from, allowed);
    int used = session.received(bytes, from, shown);
    if (loggedIn.getAsBoolean()) {
      allowed = MAX_BYTES;
      boolean hasMore = shown < to && used < to && client.takesInput();
      return hasMore ? session.received(bytes, used, to) : used;
    }
    if (Math.max(used, to) - from >= allowed) {
      client.turnAway("authentication required; send the password first", 0);
    }
    allowed -= used - from;
    return used;
  }

  @Override
  public void inputEnded() {
    session.inputEnded();
  }

  @Override
  public void refused(String reason) {
    session.refused(reason);
  }

  @Override
  public boolean owesReplies() {
    return session.owesReplies();
  }

  @Override
  public boolean isAtRest() {
    return session.isAtRest();
  }

  @Override
  public void closed() {
    session.closed();
  }
}
