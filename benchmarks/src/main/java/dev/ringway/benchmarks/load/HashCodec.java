package dev.ringway.benchmarks.load;

import static dev.ringway.benchmarks.load.Output.ascii;
import static dev.ringway.benchmarks.load.RespCodec.array;
import static dev.ringway.benchmarks.load.RespCodec.bulk;
import static dev.ringway.benchmarks.load.RespCodec.keyLength;

/** RESP2, where each item is a hash with one field. A read is one HGET for each key. */
final class HashCodec implements Codec, Codec.Write {
  private static final String FIELD = "\r\n" + bulk("data");

  private static final byte[] AFTER_KEY = ascii(FIELD);
  private static final byte[] ADDED = ascii(":1\r\n");

  private final Dataset data;
  private final byte[] beforeKey;
  private final WriteTemplate replace;
  private final OrderedValues values;

  HashCodec(Dataset data) {
    if (data.expirySeconds() > 0) {
      throw new IllegalArgumentException("HSET takes no expiry; use items that have none");
    }
    this.data = data;
    this.beforeKey = ascii(array(3) + bulk("HGET") + keyLength(data));
    this.replace =
        new WriteTemplate(
            data,
            array(4) + bulk("HSET") + keyLength(data),
            FIELD + "$" + data.valueBytes() + "\r\n",
            "",
            ":0\r\n");
    this.values = new OrderedValues(data, "$", "$-1\r\n");
  }

  @Override
  public Write write() {
    return this;
  }

  @Override
  public void put(Output out, int item) {
    replace.put(out, item);
  }

  @Override
  public boolean takeReply(Input in) {
    return in.take(ADDED) || replace.takeReply(in);
  }

  @Override
  public void putRead(Output out, Request request) {
    data.putKeys(out, request, beforeKey, AFTER_KEY);
  }

  @Override
  public boolean takeRead(Input in, Request request, Misses misses) {
    return values.take(in, request, misses);
  }
}
