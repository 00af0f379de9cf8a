package dev.ringway.client;

import dev.ringway.protocol.Message;
import dev.ringway.protocol.Output;
import dev.ringway.protocol.Protocol;
import dev.ringway.protocol.Reply;
import dev.ringway.protocol.Request;
import dev.ringway.protocol.RequestParser;
import java.util.List;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** All that differs between kinds of server. Each message is one request with one reply. */
interface Dialect {
  long FOR_EVER = 0;

  static Dialect of(ServerKind kind) {
    return kind == ServerKind.MEMCACHED
        ? new MemcachedDialect()
        : new RespDialect(/* hasIfEq= */ kind == ServerKind.NODES);
  }

  enum Verdict {
    STORED,
    CONFLICT,
    /** The exchange is to be sent again. */
    GO_ON
  }

  /** A conditional write, which may take several requests. */
  interface Exchange extends Message {
    Verdict replied(Reply reply);
  }

  Protocol protocol();

  /** Returns what shows a written request in the form that a lane takes, until its next use. */
  Function<Output, Request> newParser();

  static <R extends Request> Function<Output, Request> parsingInto(
      R view, RequestParser<R> parser) {
    return request -> {
      parser.parse(request.bytes(), 0, request.size(), view);
      return view;
    };
  }

  void writeRead(List<Step> readers, Output out);

  /** Tells each reader what the reply to {@link #writeRead} has for it. */
  void dealOut(Reply reply, List<Step> readers);

  Message set(byte[] key, Entry entry, long keepMillis);

  /** Stores only if the key is missing. */
  Exchange add(byte[] key, Entry entry, long keepMillis);

  /** Stores only over the very bytes of the expected entry. */
  Exchange replace(byte[] key, Entry expected, Entry entry, long keepMillis);

  default Exchange swap(byte[] key, @Nullable Entry expected, Entry entry, long keepMillis) {
    return expected == null
        ? add(key, entry, keepMillis)
        : replace(key, expected, entry, keepMillis);
  }

  /** Adds to a counter, and gives a new one its life. The first reply ends in the sum. */
  List<Message> increment(byte[] key, long delta, long lifeMillis);

  /** Reads a key and gives it a new life. The reply is for {@link #valueIn}. */
  Message readAndTouch(byte[] key, long lifeMillis);

  byte @Nullable [] valueIn(Reply reply, byte[] key);

  Message touch(byte[] key, long lifeMillis);

  /**
   * Adds to the end of a value. The first reply is for {@link #wasAppended}. Where that makes a
   * missing key, the key gets this life.
   */
  List<Message> append(byte[] key, Entry suffix, long lifeMillis);

  boolean wasAppended(Reply reply, Entry suffix);

  /** Whether the reply to a delete says that the key was there. */
  boolean wasDeleted(Reply reply);

  /** Asks for the settings that {@link #evictionRemedy} reads. */
  Message askForMemorySettings();

  /** Returns how to stop the server from evicting {@link Records}, or null if it never does. */
  @Nullable String evictionRemedy(String memorySettings);
}
