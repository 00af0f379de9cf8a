package dev.ringway.handover.move;

/** Learns, once, how a job ended or that it is overdue. */
public interface Outcome {
  /** {@code bytes} is the size of what was moved or deleted, and 0 if there was nothing. */
  void succeeded(long bytes);

  void failed(String reason);
}
