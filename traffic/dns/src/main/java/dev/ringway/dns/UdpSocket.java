package dev.ringway.dns;

import java.io.IOException;

/** A UDP socket that one thread serves. */
interface UdpSocket {
  /** Waits for queries, and answers those that have come. */
  void exchange(Responder responder) throws IOException;

  /** Ends the wait of {@link #exchange}, and any later one. For any thread. */
  void stop();

  /** Call it when {@link #exchange} will not run again. */
  void release();
}
