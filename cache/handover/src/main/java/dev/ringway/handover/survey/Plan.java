package dev.ringway.handover.survey;

import java.util.List;

/**
 * What a change would move.
 *
 * @param totalKeys all keys in the ring now
 * @param warnings what the operator should know, though it does not stop the change
 */
public record Plan(long totalKeys, List<Transfer> transfers, List<String> warnings) {
  /** The keys that go from one server to another, each given by its label. */
  public record Transfer(String from, String to, long keys, long bytes) {}

  public long keys() {
    return transfers.stream().mapToLong(Transfer::keys).sum();
  }

  public long bytes() {
    return transfers.stream().mapToLong(Transfer::bytes).sum();
  }
}
