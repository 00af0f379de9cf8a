package dev.ringway.client;

import static java.nio.charset.StandardCharsets.US_ASCII;

import dev.ringway.protocol.MemcachedConversation;
import dev.ringway.protocol.MemcachedRequest;
import dev.ringway.protocol.Message;
import dev.ringway.protocol.Output;
import dev.ringway.protocol.Protocol;
import dev.ringway.protocol.Reply;
import dev.ringway.protocol.Request;
import dev.ringway.protocol.Statistics;
import java.time.Duration;
import java.time.Instant;
import java.util.Arrays;
import java.util.List;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * memcached. A lease is an ordinary item and not one of the server's own, so it moves with its key
 * when the ring changes.
 */
final class MemcachedDialect implements Dialect {
  private static final long LONGEST_RELATIVE_SECONDS = Duration.ofDays(30).toSeconds();

  /** The server's clock ticks in seconds, so an item of one second could vanish at once. */
  private static final long SHORTEST_SECONDS = 2;

  @Override
  public Protocol protocol() {
    return Protocol.MEMCACHED;
  }

  @Override
  public Function<Output, Request> newParser() {
    return Dialect.parsingInto(
        new MemcachedRequest(),
        new MemcachedConversation(
                new Statistics(sink -> {}), /* credentials= */ null, Request.MAX_VALUE_BYTES)
            .parser());
  }

  @Override
  public void writeRead(List<Step> readers, Output out) {
    out.write("get");
    for (int i = 0; i < readers.size(); i++) {
      out.write(' ');
      out.write(readers.get(i).key);
    }
    out.endLine();
  }

  /** Values come in the order of the keys, with the misses left out. */
  @Override
  public void dealOut(Reply reply, List<Step> readers) {
    int next = 0;
    for (int i = 0; i < readers.size(); i++) {
      Step reader = readers.get(i);
      if (next < reply.elements() && reply.isValueOf(next, reader.key, 0, reader.key.length)) {
        int start = startOfValue(reply, next, reader.key);
        reader.found(reply.bytes(), start, reply.elementStart(++next) - 2 - start);
      } else {
        reader.missed();
      }
    }
  }

  private static int startOfValue(Reply reply, int element, byte[] key) {
    byte[] bytes = reply.bytes();
    int at = reply.elementStart(element) + "VALUE ".length() + key.length;
    while (bytes[at] != '\n') {
      at++;
    }
    return at + 1;
  }

  @Override
  public Message set(byte[] key, Entry entry, long keepMillis) {
    return out -> writeItem("set ", key, entry, keepMillis, "", out);
  }

  @Override
  public Exchange add(byte[] key, Entry entry, long keepMillis) {
    return new Exchange() {
      @Override
      public void writeTo(Output out) {
        writeItem("add ", key, entry, keepMillis, "", out);
      }

      @Override
      public Verdict replied(Reply reply) {
        return reply.toString().equals("STORED") ? Verdict.STORED : Verdict.CONFLICT;
      }
    };
  }

  @Override
  public Exchange replace(byte[] key, Entry expected, Entry entry, long keepMillis) {
    return new Replacement(key, expected, entry, keepMillis);
  }

  /** Reads the item with its CAS token, compares it, and then writes by that token. */
  private static final class Replacement implements Exchange {
    private final byte[] key;
    private final Entry expected;
    private final Entry entry;
    private final long keepMillis;

    /** With the space before it; null while it is to be read. */
    private @Nullable String casToken;

    Replacement(byte[] key, Entry expected, Entry entry, long keepMillis) {
      this.key = key;
      this.expected = expected;
      this.entry = entry;
      this.keepMillis = keepMillis;
    }

    @Override
    public void writeTo(Output out) {
      if (casToken == null) {
        out.write("gets ");
        out.write(key);
        out.endLine();
      } else {
        writeItem("cas ", key, entry, keepMillis, casToken, out);
      }
    }

    @Override
    public Verdict replied(Reply reply) {
      if (casToken == null) {
        return reply.elements() == 1 ? compare(reply) : Verdict.CONFLICT;
      }
      casToken = null;
      return switch (reply.toString()) {
        case "STORED" -> Verdict.STORED;
        // A key that has moved has another token, and may hold the same bytes.
        case "EXISTS" -> Verdict.GO_ON;
        default -> Verdict.CONFLICT;
      };
    }

    private Verdict compare(Reply item) {
      byte[] wanted = new byte[expected.length()];
      expected.writeInto(wanted, 0);
      int start = startOfValue(item, 0, key);
      if (!Arrays.equals(item.bytes(), start, item.elementStart(1) - 2, wanted, 0, wanted.length)) {
        return Verdict.CONFLICT;
      }
      String line = new String(item.bytes(), item.start(), start - 2 - item.start(), US_ASCII);
      casToken = line.substring(line.lastIndexOf(' '));
      return Verdict.GO_ON;
    }
  }

  @Override
  public List<Message> increment(byte[] key, long delta, long lifeMillis) {
    String amount = Long.toUnsignedString(delta);
    String name = new String(key, US_ASCII);
    String flags = " N" + expiry(lifeMillis) + " J" + amount + " D" + amount + " v";
    return List.of(out -> out.writeLine("ma " + name + flags));
  }

  @Override
  public Message readAndTouch(byte[] key, long lifeMillis) {
    return out -> out.writeLine("gat " + expiry(lifeMillis) + " " + new String(key, US_ASCII));
  }

  @Override
  public byte @Nullable [] valueIn(Reply reply, byte[] key) {
    return reply.elements() == 0
        ? null
        : Arrays.copyOfRange(reply.bytes(), startOfValue(reply, 0, key), reply.elementStart(1) - 2);
  }

  @Override
  public Message touch(byte[] key, long lifeMillis) {
    return out -> out.writeLine("touch " + new String(key, US_ASCII) + " " + expiry(lifeMillis));
  }

  @Override
  public List<Message> append(byte[] key, Entry suffix, long lifeMillis) {
    return List.of(out -> writeItem("append ", key, suffix, FOR_EVER, "", out));
  }

  @Override
  public boolean wasAppended(Reply reply, Entry suffix) {
    return reply.toString().equals("STORED");
  }

  @Override
  public boolean wasDeleted(Reply reply) {
    return reply.toString().equals("DELETED");
  }

  @Override
  public Message askForMemorySettings() {
    return out -> out.writeLine("stats settings");
  }

  @Override
  public @Nullable String evictionRemedy(String memorySettings) {
    return memorySettings.contains("STAT evictions off") ? null : "start it with -M";
  }

  private static void writeItem(
      String command, byte[] key, Entry entry, long keepMillis, String casToken, Output out) {
    out.write(command);
    out.write(key);
    out.write(" 0 ");
    out.writeUnsigned(expiry(keepMillis));
    out.write(' ');
    out.writeUnsigned(entry.length());
    out.write(casToken);
    out.endLine();
    int at = out.reserve(entry.length());
    entry.writeInto(out.bytes(), at);
    out.endLine();
  }

  private static long expiry(long millis) {
    long seconds = millis == FOR_EVER ? 0 : Math.max(SHORTEST_SECONDS, (millis + 999) / 1000);
    if (seconds <= LONGEST_RELATIVE_SECONDS) {
      return seconds;
    }
    long date = seconds + Instant.now().getEpochSecond();
    // The server would take a date after January 2038 for one that has passed.
    return date <= Integer.MAX_VALUE ? date : 0;
  }
}
