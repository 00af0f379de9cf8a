package dev.ringway.router;

/**
 * How many requests one client may have in flight. It widens with every small reply and narrows at
 * once on a large one, so that the bytes on their way stay near {@link #BYTES} in each direction.
 */
final class Window {
  private static final int BYTES = 8 << 20;
  private static final int FIRST_CALLS = 64;
  private static final int MOST_CALLS = 1024;

  private int calls = FIRST_CALLS;
  private long requestBytes;

  boolean isFull(int inFlight) {
    return inFlight >= calls || requestBytes >= BYTES;
  }

  void narrowToOne() {
    calls = 1;
  }

  void opened(int bytesOfRequest) {
    requestBytes += bytesOfRequest;
  }

  void answered(int bytesOfRequest, int bytesOfReply) {
    requestBytes -= bytesOfRequest;
    if ((long) bytesOfReply * calls > BYTES) {
      calls = Math.max(1, BYTES / bytesOfReply);
    } else if (calls < MOST_CALLS) {
      calls++;
    }
  }
}
