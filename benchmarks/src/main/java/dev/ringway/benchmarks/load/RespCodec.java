package dev.ringway.benchmarks.load;

import static dev.ringway.benchmarks.load.Output.CRLF;
import static dev.ringway.benchmarks.load.Output.ascii;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.channels.ByteChannel;
import java.util.stream.IntStream;

/** RESP2 or RESP3. A read of one key is a GET, and of more an MGET. */
final class RespCodec implements Codec {

  private static final byte[] HELLO_THEN_PING =
      ascii(array(2) + bulk("HELLO") + bulk("3") + array(1) + bulk("PING"));
  private static final byte[] MAP = ascii("%");
  private static final byte[] PONG = ascii("+PONG\r\n");

  private final Dataset data;
  private final boolean isResp3;
  private final byte[] beforeKey;
  private final WriteTemplate write;
  private final OrderedValues values;

  // Both are indexed by the number of keys.
  private final byte[][] readHeaders;
  private final byte[][] replyHeaders;

  RespCodec(Dataset data, int keysPerRead, boolean isResp3) {
    boolean expires = data.expirySeconds() > 0;
    this.data = data;
    this.isResp3 = isResp3;
    this.beforeKey = ascii(keyLength(data));
    this.write =
        new WriteTemplate(
            data,
            array(expires ? 5 : 3) + bulk("SET") + keyLength(data),
            "\r\n$" + data.valueBytes() + "\r\n",
            expires ? bulk("EX") + bulk(Integer.toString(data.expirySeconds())) : "",
            "+OK\r\n");
    this.values = new OrderedValues(data, "$", isResp3 ? "_\r\n" : "$-1\r\n");
    this.readHeaders =
        IntStream.rangeClosed(0, keysPerRead)
            .mapToObj(keys -> ascii(array(keys + 1) + bulk(keys == 1 ? "GET" : "MGET")))
            .toArray(byte[][]::new);
    this.replyHeaders =
        IntStream.rangeClosed(0, keysPerRead)
            .mapToObj(keys -> ascii(array(keys)))
            .toArray(byte[][]::new);
  }

  /** Only RESP3 answers HELLO with a map. The reply to a PING marks where that ends. */
  @Override
  public void greet(ByteChannel channel) throws IOException {
    if (!isResp3) {
      return;
    }
    channel.write(ByteBuffer.wrap(HELLO_THEN_PING));
    Input in = new Input(Connection.READ_BYTES);
    in.receiveFrom(channel);
    in.expect(MAP);
    while (!in.take(PONG)) {
      if (in.has(PONG.length)) {
        in.skip(1);
      } else {
        in.receiveFrom(channel);
      }
    }
  }

  @Override
  public WriteTemplate write() {
    return write;
  }

  @Override
  public void putRead(Output out, Request request) {
    out.put(readHeaders[request.count]);
    data.putKeys(out, request, beforeKey, CRLF);
  }

  @Override
  public boolean takeRead(Input in, Request request, Misses misses) {
    if (!request.opened) {
      request.opened = request.count == 1 || in.await(replyHeaders[request.count]);
    }
    return request.opened && values.take(in, request, misses);
  }

  static String keyLength(Dataset data) {
    return "$" + data.keyBytes() + "\r\n";
  }

  static String array(int elements) {
    return "*" + elements + "\r\n";
  }

  static String bulk(String text) {
    return "$" + text.length() + "\r\n" + text + "\r\n";
  }
}
