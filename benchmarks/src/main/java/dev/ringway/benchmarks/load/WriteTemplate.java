package dev.ringway.benchmarks.load;

import static dev.ringway.benchmarks.load.Output.ascii;

/** A write and its reply, which in every protocol are fixed text around a key and a value. */
final class WriteTemplate {
  private final Dataset data;
  private final byte[] beforeKey;
  private final byte[] beforeValue;
  private final byte[] afterValue;
  private final byte[] reply;

  WriteTemplate(
      Dataset data, String beforeKey, String beforeValue, String afterValue, String reply) {
    this.data = data;
    this.beforeKey = ascii(beforeKey);
    this.beforeValue = ascii(beforeValue);
    this.afterValue = ascii(afterValue);
    this.reply = ascii(reply);
  }

  void put(Output out, int item) {
    out.put(beforeKey);
    data.putKey(out, item);
    out.put(beforeValue);
    data.putValue(out, item);
    out.put(afterValue);
  }

  /** Consumes the reply, or returns false if it has yet to arrive. */
  boolean takeReply(Input in) {
    return in.await(reply);
  }
}
