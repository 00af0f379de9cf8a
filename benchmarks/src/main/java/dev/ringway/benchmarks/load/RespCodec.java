package dev.ringway.benchmarks.load;

import static dev.ringway.benchmarks.load.Output.CRLF;
import static dev.ringway.benchmarks.load.Output.ascii;

import java.util.stream.IntStream;

/** RESP2. A read of one key is a GET, and of more an MGET. */
final class RespCodec implements Codec {
  private static final String KEY_LENGTH = "$" + Dataset.KEY_BYTES + "\r\n";
  private static final byte[] BEFORE_KEY = ascii(KEY_LENGTH);

  private final Dataset data;
  private final WriteTemplate write;
  private final OrderedValues values;

  // Both are indexed by the number of keys.
  private final byte[][] readHeaders;
  private final byte[][] replyHeaders;

  RespCodec(Dataset data, int keysPerRead) {
    boolean expires = data.expirySeconds() > 0;
    this.data = data;
    this.write =
        new WriteTemplate(
            data,
            array(expires ? 5 : 3) + bulk("SET") + KEY_LENGTH,
            "\r\n$" + data.valueBytes() + "\r\n",
            expires ? bulk("EX") + bulk(Integer.toString(data.expirySeconds())) : "",
            "+OK\r\n");
    this.values = new OrderedValues(data, "$", "$-1\r\n");
    this.readHeaders =
        IntStream.rangeClosed(0, keysPerRead)
            .mapToObj(keys -> ascii(array(keys + 1) + bulk(keys == 1 ? "GET" : "MGET")))
            .toArray(byte[][]::new);
    this.replyHeaders =
        IntStream.rangeClosed(0, keysPerRead)
            .mapToObj(keys -> ascii(array(keys)))
            .toArray(byte[][]::new);
  }

  @Override
  public WriteTemplate write() {
    return write;
  }

  @Override
  public void putRead(Output out, Request request) {
    out.put(readHeaders[request.count]);
    data.putKeys(out, request, BEFORE_KEY, CRLF);
  }

  @Override
  public boolean takeRead(Input in, Request request, Misses misses) {
    if (!request.opened) {
      request.opened = request.count == 1 || in.await(replyHeaders[request.count]);
    }
    return request.opened && values.take(in, request, misses);
  }

  private static String array(int elements) {
    return "*" + elements + "\r\n";
  }

  private static String bulk(String text) {
    return "$" + text.length() + "\r\n" + text + "\r\n";
  }
}
