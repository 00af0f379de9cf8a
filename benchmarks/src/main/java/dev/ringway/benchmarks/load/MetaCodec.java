package dev.ringway.benchmarks.load;

import static dev.ringway.benchmarks.load.Output.ascii;

/** memcached's meta commands. They have no multiget, so a read is one {@code mg} for each key. */
final class MetaCodec implements Codec {
  private static final byte[] GET = ascii("mg ");
  private static final byte[] WITH_VALUE = ascii(" v\r\n");

  private final Dataset data;
  private final WriteTemplate write;
  private final OrderedValues values;

  MetaCodec(Dataset data) {
    String expiry = data.expirySeconds() == 0 ? "" : " T" + data.expirySeconds();
    this.data = data;
    this.write =
        new WriteTemplate(data, "ms ", " " + data.valueBytes() + expiry + "\r\n", "", "HD\r\n");
    this.values = new OrderedValues(data, "VA ", "EN\r\n");
  }

  @Override
  public WriteTemplate write() {
    return write;
  }

  @Override
  public void putRead(Output out, Request request) {
    data.putKeys(out, request, GET, WITH_VALUE);
  }

  @Override
  public boolean takeRead(Input in, Request request, Misses misses) {
    return values.take(in, request, misses);
  }
}
