package dev.ringway.benchmarks.load;

import static dev.ringway.benchmarks.load.Output.CRLF;
import static dev.ringway.benchmarks.load.Output.ascii;

/** memcached's text protocol. It leaves misses out, and a proxy may reorder the hits. */
final class TextCodec implements Codec {
  private static final byte[] GET = ascii("get");
  private static final byte[] SPACE = ascii(" ");
  private static final byte[] NOTHING = {};
  private static final byte[] VALUE = ascii("VALUE ");
  private static final byte[] END = ascii("END\r\n");

  private final Dataset data;
  private final WriteTemplate write;
  private final byte[] flagsAndLength;
  private final int bytesAfterValueWord;

  TextCodec(Dataset data) {
    String arguments = " 0 " + data.expirySeconds() + " " + data.valueBytes() + "\r\n";
    this.data = data;
    this.write = new WriteTemplate(data, "set ", arguments, "", "STORED\r\n");
    this.flagsAndLength = ascii(" 0 " + data.valueBytes() + "\r\n");
    this.bytesAfterValueWord =
        data.keyBytes() + flagsAndLength.length + data.valueBytes() + CRLF.length;
  }

  @Override
  public WriteTemplate write() {
    return write;
  }

  @Override
  public void putRead(Output out, Request request) {
    out.put(GET);
    data.putKeys(out, request, SPACE, NOTHING);
    out.put(CRLF);
  }

  @Override
  public boolean takeRead(Input in, Request request, Misses misses) {
    while (!in.take(END)) {
      if (!in.await(VALUE, bytesAfterValueWord)) {
        return false;
      }
      int item = data.takeKey(in);
      request.markAnswered(item);
      in.expect(flagsAndLength);
      data.takeValue(in, item);
      in.expect(CRLF);
    }
    request.missTheRest(misses);
    return true;
  }
}
