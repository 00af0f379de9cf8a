package dev.ringway.app.admin;

import static java.net.HttpURLConnection.HTTP_UNAVAILABLE;

import java.util.concurrent.Semaphore;
import java.util.function.Supplier;

/** Limits how much slow work runs at once, and refuses more at once. */
final class Turns {
  private static final int MOST = 4;

  private final Semaphore free = new Semaphore(MOST);

  Object take(Supplier<Object> work) {
    if (!free.tryAcquire()) {
      throw new Rejection(
          HTTP_UNAVAILABLE, MOST + " orders are being worked on; try again when one ends");
    }
    try {
      return work.get();
    } finally {
      free.release();
    }
  }
}
