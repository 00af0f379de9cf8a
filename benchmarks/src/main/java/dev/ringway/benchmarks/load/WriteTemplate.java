package dev.ringway.benchmarks.load;

import static dev.ringway.benchmarks.load.Output.ascii;

/** A write and its reply, as fixed text around a key and a value. */
final class WriteTemplate implements Codec.Write {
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
    this.afterValue = ascii("\r\n" + afterValue);
    this.reply = ascii(reply);
  }

  @Override
  public void put(Output out, int item) {
    out.put(beforeKey);
    data.putKey(out, item);
    out.put(beforeValue);
    data.putValue(out, item);
    out.put(afterValue);
  }

  @Override
  public boolean takeReply(Input in) {
    return in.await(reply);
  }
}
