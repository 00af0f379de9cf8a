package dev.ringway.client;

import static java.nio.charset.StandardCharsets.US_ASCII;

import dev.ringway.protocol.Message;
import dev.ringway.protocol.Output;
import dev.ringway.protocol.Protocol;
import dev.ringway.protocol.Reply;
import dev.ringway.protocol.ReplyScanner;
import dev.ringway.protocol.Request;
import dev.ringway.protocol.Resp;
import dev.ringway.protocol.RespReader;
import dev.ringway.protocol.RespRequest;
import java.util.Arrays;
import java.util.List;
import java.util.function.Function;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Redis, Valkey and Ringway nodes. A node compares with {@code SET IFEQ}, the others by script. */
final class RespDialect implements Dialect {
  /** Sent whole each time, since the key's server may be new. */
  private static final String REPLACE =
      "return redis.call('GET',KEYS[1])==ARGV[1] and redis.call('SET',KEYS[1],ARGV[2],'PX',ARGV[3])";

  private static final String DELETE =
      "return redis.call('GET',KEYS[1])==ARGV[1] and redis.call('DEL',KEYS[1])";

  private static final Pattern NEVER_EVICTS =
      Pattern.compile("maxmemory:0|maxmemory_policy:noeviction|pinned_limit_bytes:\\d+");

  private static final byte[] MGET = "$4\r\nMGET\r\n".getBytes(US_ASCII);
  private static final byte[] SET = "$3\r\nSET\r\n".getBytes(US_ASCII);
  private static final byte[] PX = "$2\r\nPX\r\n".getBytes(US_ASCII);

  private final boolean hasIfEq;

  /** A conditional write that takes one request, and gets nil for a conflict. */
  private interface OneRequest extends Exchange {
    @Override
    default Verdict replied(Reply reply) {
      return reply.bytes()[reply.start()] == '+' ? Verdict.STORED : Verdict.CONFLICT;
    }
  }

  RespDialect(boolean hasIfEq) {
    this.hasIfEq = hasIfEq;
  }

  @Override
  public Protocol protocol() {
    return Protocol.RESP;
  }

  @Override
  public Function<Output, Request> newParser() {
    return Dialect.parsingInto(new RespRequest(), RespRequest.newParser());
  }

  @Override
  public void writeRead(List<Step> readers, Output out) {
    Resp.array(out, 1 + readers.size());
    out.write(MGET);
    for (int i = 0; i < readers.size(); i++) {
      bulk(out, readers.get(i).key);
    }
  }

  @Override
  public void dealOut(Reply reply, List<Step> readers) {
    RespReader values = new RespReader(reply);
    if (values.array() != readers.size()) {
      throw new ReplyScanner.Malformed(Protocol.RESP);
    }
    for (int i = 0; i < readers.size(); i++) {
      if (values.nextBulk()) {
        readers.get(i).found(reply.bytes(), values.offset(), values.length());
      } else {
        readers.get(i).missed();
      }
    }
  }

  @Override
  public Message set(byte[] key, Entry entry, long keepMillis) {
    return out -> writeSet(key, entry, keepMillis, 0, out);
  }

  @Override
  public Exchange add(byte[] key, Entry entry, long keepMillis) {
    return (OneRequest)
        out -> {
          writeSet(key, entry, keepMillis, 1, out);
          Resp.bulk(out, "NX");
        };
  }

  @Override
  public Exchange replace(byte[] key, Entry expected, Entry entry, long keepMillis) {
    return (OneRequest)
        out -> {
          if (hasIfEq) {
            writeSet(key, entry, keepMillis, 2, out);
            Resp.bulk(out, "IFEQ");
            bulk(out, expected);
          } else {
            Resp.array(out, 7);
            Resp.bulks(out, "EVAL", REPLACE, "1");
            bulk(out, key);
            bulk(out, expected);
            bulk(out, entry);
            Resp.bulk(out, Long.toString(keepMillis));
          }
        };
  }

  /** For Redis and Valkey alone. */
  static Message deleteIfItHolds(byte[] key, Entry expected) {
    return out -> {
      Resp.array(out, 5);
      Resp.bulks(out, "EVAL", DELETE, "1");
      bulk(out, key);
      bulk(out, expected);
    };
  }

  @Override
  public List<Message> increment(byte[] key, long delta, long lifeMillis) {
    String name = new String(key, US_ASCII);
    return List.of(
        out -> Resp.command(out, "INCRBY", name, Long.toString(delta)),
        expireIfNew(key, lifeMillis));
  }

  @Override
  public Message readAndTouch(byte[] key, long lifeMillis) {
    return out ->
        Resp.command(out, "GETEX", new String(key, US_ASCII), "PX", Long.toString(lifeMillis));
  }

  @Override
  public byte @Nullable [] valueIn(Reply reply, byte[] key) {
    RespReader value = new RespReader(reply);
    return value.nextBulk()
        ? Arrays.copyOfRange(reply.bytes(), value.offset(), value.offset() + value.length())
        : null;
  }

  @Override
  public Message touch(byte[] key, long lifeMillis) {
    return out ->
        Resp.command(out, "PEXPIRE", new String(key, US_ASCII), Long.toString(lifeMillis));
  }

  @Override
  public List<Message> append(byte[] key, Entry suffix, long lifeMillis) {
    return List.of(
        out -> {
          Resp.array(out, 3);
          Resp.bulk(out, "APPEND");
          bulk(out, key);
          bulk(out, suffix);
        },
        expireIfNew(key, lifeMillis));
  }

  @Override
  public boolean wasAppended(Reply reply, Entry suffix) {
    return reply.integer() > suffix.length();
  }

  @Override
  public boolean wasDeleted(Reply reply) {
    return reply.integer() > 0;
  }

  @Override
  public Message askForMemorySettings() {
    return out -> Resp.command(out, "INFO", "memory");
  }

  @Override
  public @Nullable String evictionRemedy(String memorySettings) {
    return memorySettings.lines().anyMatch(NEVER_EVICTS.asMatchPredicate())
        ? null
        : "set its maxmemory-policy to noeviction";
  }

  private static Message expireIfNew(byte[] key, long lifeMillis) {
    return out ->
        Resp.command(out, "PEXPIRE", new String(key, US_ASCII), Long.toString(lifeMillis), "NX");
  }

  private static void writeSet(
      byte[] key, Entry entry, long keepMillis, int moreArguments, Output out) {
    Resp.array(out, (keepMillis == FOR_EVER ? 3 : 5) + moreArguments);
    out.write(SET);
    bulk(out, key);
    bulk(out, entry);
    if (keepMillis != FOR_EVER) {
      out.write(PX);
      Resp.bulk(out, Long.toString(keepMillis));
    }
  }

  private static void bulk(Output out, byte[] bytes) {
    Resp.bulk(out, bytes, 0, bytes.length);
  }

  private static void bulk(Output out, Entry entry) {
    int at = Resp.reserveBulk(out, entry.length());
    entry.writeInto(out.bytes(), at);
  }
}
