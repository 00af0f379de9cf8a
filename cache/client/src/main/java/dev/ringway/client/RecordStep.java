package dev.ringway.client;

import static java.util.Objects.requireNonNull;

import dev.ringway.protocol.Message;
import dev.ringway.protocol.Reply;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A step on one of the {@link Records}, which have no header and no generation. */
abstract class RecordStep extends Step {
  byte @Nullable [] value;
  boolean tookEffect;
  private @Nullable Dispatcher dispatcher;

  private RecordStep(byte[] key) {
    super(key);
  }

  /** Returns requests that leave together. The reply to the first is the step's answer. */
  abstract List<Message> requests(Dialect dialect);

  @Override
  final void send(Dispatcher through, int slot) {
    dispatcher = through;
    List<Message> requests = requests(through.dialect());
    for (int i = 0; i < requests.size(); i++) {
      through.send(slot, requests.get(i), i == 0 ? this : NOBODY);
    }
  }

  final Dispatcher dispatcher() {
    return requireNonNull(dispatcher);
  }

  static final class ReadAndTouch extends RecordStep {
    private final long lifeMillis;

    ReadAndTouch(byte[] key, long lifeMillis) {
      super(key);
      this.lifeMillis = lifeMillis;
    }

    @Override
    List<Message> requests(Dialect dialect) {
      return List.of(dialect.readAndTouch(key, lifeMillis));
    }

    @Override
    void answered(Reply reply) {
      value = dispatcher().dialect().valueIn(reply, key);
      end();
    }
  }

  static final class Touch extends RecordStep {
    private final long lifeMillis;

    Touch(byte[] key, long lifeMillis) {
      super(key);
      this.lifeMillis = lifeMillis;
    }

    @Override
    List<Message> requests(Dialect dialect) {
      return List.of(dialect.touch(key, lifeMillis));
    }
  }

  static final class Store extends RecordStep {
    private final @Nullable Entry expected;
    private final Entry entry;
    private final long lifeMillis;
    private Dialect.@Nullable Exchange exchange;

    Store(byte[] key, @Nullable Entry expected, Entry entry, long lifeMillis) {
      super(key);
      this.expected = expected;
      this.entry = entry;
      this.lifeMillis = lifeMillis;
    }

    @Override
    int bytes() {
      return key.length + entry.length() + (expected == null ? 0 : expected.length());
    }

    @Override
    List<Message> requests(Dialect dialect) {
      if (exchange == null) {
        exchange = dialect.swap(key, expected, entry, lifeMillis);
      }
      return List.of(exchange);
    }

    @Override
    void answered(Reply reply) {
      Dialect.Verdict verdict = requireNonNull(exchange).replied(reply);
      if (verdict == Dialect.Verdict.GO_ON) {
        dispatcher().later(this);
      } else {
        tookEffect = verdict == Dialect.Verdict.STORED;
        end();
      }
    }
  }

  static final class Append extends RecordStep {
    private final Entry suffix;
    private final long lifeMillis;

    Append(byte[] key, Entry suffix, long lifeMillis) {
      super(key);
      this.suffix = suffix;
      this.lifeMillis = lifeMillis;
    }

    @Override
    int bytes() {
      return key.length + suffix.length();
    }

    @Override
    List<Message> requests(Dialect dialect) {
      return dialect.append(key, suffix, lifeMillis);
    }

    @Override
    void answered(Reply reply) {
      tookEffect = dispatcher().dialect().wasAppended(reply, suffix);
      end();
    }
  }

  static final class Remove extends RecordStep {
    Remove(byte[] key) {
      super(key);
    }

    @Override
    List<Message> requests(Dialect dialect) {
      return List.of(out -> dialect.protocol().writeDelete(key, out));
    }

    @Override
    void answered(Reply reply) {
      tookEffect = dispatcher().dialect().wasDeleted(reply);
      end();
    }
  }
}
