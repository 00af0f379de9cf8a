package dev.ringway.transport;

import java.time.Duration;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import java.util.function.BooleanSupplier;

/**
 * Shows a session only so much of what a client sends before it has logged in. That bounds what a
 * stranger can make a server hold, in requests and in replies, and its guesses on one connection. A
 * time limit frees the place of one who sends nothing.
 */
public final class Vestibule implements Session {
  private static final int MAX_BYTES = 16 * 1024;
  private static final Duration TIME_LIMIT = Duration.ofSeconds(30);

  private final Connection client;
  private final Session session;
  private final BooleanSupplier loggedIn;

  /** Completing it frees its timer at once, as a timer of the loop would not be. */
  private final CompletableFuture<Void> waitEnded = new CompletableFuture<>();

  private int allowed = MAX_BYTES;

  @SuppressWarnings("FutureReturnValueIgnored") // the stage only hands a task to the loop
  Vestibule(Connection client, Session session, BooleanSupplier loggedIn, Duration timeLimit) {
    this.client = client;
    this.session = session;
    this.loggedIn = loggedIn;
    waitEnded
        .orTimeout(timeLimit.toMillis(), TimeUnit.MILLISECONDS)
        .whenComplete(
            (ended, late) -> {
              if (late != null) {
                client.loop().execute(this::turnAwayStranger);
              }
            });
  }

  /** Returns the session itself if its new client needs no password. */
  public static Session before(Session session, Connection client, BooleanSupplier loggedIn) {
    return loggedIn.getAsBoolean() ? session : new Vestibule(client, session, loggedIn, TIME_LIMIT);
  }

  @Override
  public int received(byte[] bytes, int from, int to) {
    if (loggedIn.getAsBoolean()) {
      return session.received(bytes, from, to);
    }
    int shown = from + Math.min(to - from, allowed);
    int used = session.received(bytes, from, shown);
    if (loggedIn.getAsBoolean()) {
      waitEnded.complete(null);
      allowed = MAX_BYTES;
      boolean hasMore = shown < to && used < to && client.takesInput();
      return hasMore ? session.received(bytes, used, to) : used;
    }
    if (Math.max(used, to) - from >= allowed) {
      turnAwayStranger();
    }
    allowed -= used - from;
    return used;
  }

  private void turnAwayStranger() {
    if (!loggedIn.getAsBoolean()) {
      client.turnAway("authentication required; send the password first", 0);
    }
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
    waitEnded.complete(null);
    session.closed();
  }
}
