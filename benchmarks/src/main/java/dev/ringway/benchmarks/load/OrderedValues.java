package dev.ringway.benchmarks.load;

import static dev.ringway.benchmarks.load.Output.CRLF;
import static dev.ringway.benchmarks.load.Output.ascii;

/** The reply to a read in a protocol that answers every key, in order, with a value or a miss. */
final class OrderedValues {
  private final Dataset data;
  private final byte[] hit;
  private final byte[] miss;

  OrderedValues(Dataset data, String beforeLength, String miss) {
    this.data = data;
    this.hit = ascii(beforeLength + data.valueBytes() + "\r\n");
    this.miss = ascii(miss);
  }

  boolean take(Input in, Request request, Misses misses) {
    for (; request.answered < request.count; request.answered++) {
      int item = request.items[request.answered];
      if (in.take(miss)) {
        misses.missed(item);
      } else if (in.await(hit, data.valueBytes() + CRLF.length)) {
        data.takeValue(in, item);
        in.expect(CRLF);
      } else {
        return false;
      }
    }
    return true;
  }
}
