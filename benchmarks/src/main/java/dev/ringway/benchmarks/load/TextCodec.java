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
        Dataset.KEY_BYTES + flagsAndLength.length + data.valueBytes() + CRLF.length;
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
      markAnswered(request, item);
      in.expect(flagsAndLength);
      data.takeValue(in, item);
    }
    for (int i = request.answered; i < request.count; i++) {
      misses.missed(request.items[i]);
    }
    return true;
  }

  private static void markAnswered(Request request, int item) {
    for (int i = request.answered; i < request.count; i++) {
      if (request.items[i] == item) {
        request.items[i] = request.items[request.answered];
        request.items[request.answered++] = item;
        return;
      }
    }
    throw new BadReplyException("a value for a key that was not asked for");
  }
}
