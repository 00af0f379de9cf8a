package dev.ringway.client;

import static java.nio.charset.StandardCharsets.US_ASCII;

import dev.ringway.protocol.Message;
import dev.ringway.protocol.Reply;
import java.math.BigInteger;
import java.util.List;

/** A step on a counter, which is stored as the server's own decimal number. */
abstract class Count extends Step {
  private long count;

  private Count(byte[] key) {
    super(key);
  }

  final long result() {
    requireSuccess();
    return count;
  }

  /** memcached counts without a sign and wraps around, which gives the same 64 bits. */
  final void endWith(String digits) {
    try {
      count = new BigInteger(digits.strip()).longValue();
      end();
    } catch (NumberFormatException notACounter) {
      failed("the counter's key holds something else; reset it");
    }
  }

  static final class Add extends Count {
    private final long delta;
    private final long lifeMillis;

    Add(byte[] key, long delta, long lifeMillis) {
      super(key);
      this.delta = delta;
      this.lifeMillis = lifeMillis;
    }

    @Override
    void send(Dispatcher dispatcher, int slot) {
      List<Message> requests = dispatcher.dialect().increment(key, delta, lifeMillis);
      for (int i = 0; i < requests.size(); i++) {
        dispatcher.send(slot, requests.get(i), i == 0 ? this : NOBODY);
      }
    }

    @Override
    void answered(Reply reply) {
      String text = reply.toString();
      endWith(text.substring(Math.max(text.lastIndexOf('\n'), text.lastIndexOf(':')) + 1));
    }
  }

  static final class Get extends Count {
    Get(byte[] key) {
      super(key);
    }

    @Override
    void send(Dispatcher dispatcher, int slot) {
      dispatcher.read(slot, this);
    }

    @Override
    void found(byte[] bytes, int offset, int length) {
      endWith(new String(bytes, offset, length, US_ASCII));
    }
  }
}
