package dev.ringway.replicated;

import dev.ringway.replicated.Message.Ack;
import dev.ringway.replicated.Message.Answer;
import dev.ringway.replicated.Message.Chunk;
import dev.ringway.replicated.Message.Copy;
import dev.ringway.replicated.Message.Fetch;
import dev.ringway.replicated.Message.Next;
import dev.ringway.replicated.Message.Start;
import dev.ringway.replicated.Message.Summary;
import dev.ringway.replicated.Message.Sweep;
import dev.ringway.replicated.Message.Update;
import dev.ringway.replicated.Message.Write;
import java.util.List;
import java.util.function.BiConsumer;
import java.util.function.Function;
import org.jgroups.ViewId;

/**
 * The format of messages: the view, the kind as one byte, and the fields in the order of their
 * record. Members agree on the version when they connect.
 */
final class Wire {
  /** Rises with any change to this format, to {@link Table}'s buckets or to the fingerprints. */
  static final int VERSION = 1;

  /** A kind's place in this list is its byte. */
  private static final List<Kind<?>> KINDS =
      List.of(
          new Kind<>(Summary.class, Wire::writeSummary, Wire::readSummary),
          new Kind<>(
              Fetch.class, (out, fetch) -> out.bits(fetch.buckets()), in -> new Fetch(in.bits())),
          new Kind<>(
              Copy.class,
              (out, copy) -> out.bits(copy.buckets()).history(copy.history()),
              in -> new Copy(in.bits(), in.history())),
          new Kind<>(
              Chunk.class,
              (out, chunk) -> out.list(chunk.entries(), out::entry).flag(chunk.isLast()),
              in -> new Chunk(in.list(in::entry), in.flag())),
          new Kind<>(Next.class, (out, next) -> {}, in -> new Next()),
          new Kind<>(
              Start.class,
              (out, start) -> out.list(start.addresses(), out::text),
              in -> new Start(in.list(in::text))),
          new Kind<>(Write.class, Wire::writeWrite, Wire::readWrite),
          new Kind<>(Update.class, Wire::writeUpdate, Wire::readUpdate),
          new Kind<>(
              Ack.class, (out, ack) -> out.number(ack.updates()), in -> new Ack(in.number())),
          new Kind<>(
              Answer.class,
              (out, answer) -> out.id(answer.id()).constant(answer.outcome()),
              in -> new Answer(in.id(), in.constant(Outcome.values()))),
          new Kind<>(
              Sweep.class,
              (out, sweep) -> out.number(sweep.millis()),
              in -> new Sweep(in.number())));

  record Envelope(ViewId view, Message message) {}

  private record Kind<M extends Message>(
      Class<M> type, BiConsumer<WireOutput, M> writer, Function<WireInput, M> reader) {
    void write(WireOutput out, Message message) {
      writer.accept(out, type.cast(message));
    }
  }

  private Wire() {}

  static byte[] encode(ViewId view, Message message) {
    int kind = 0;
    while (!KINDS.get(kind).type().isInstance(message)) {
      kind++;
    }
    WireOutput out = new WireOutput().view(view).octet(kind);
    KINDS.get(kind).write(out, message);
    return out.toBytes();
  }

  static Envelope decode(byte[] bytes, int offset, int length) {
    WireInput in = new WireInput(bytes, offset, length);
    return new Envelope(in.view(), KINDS.get(in.octet()).reader().apply(in));
  }

  private static void writeSummary(WireOutput out, Summary summary) {
    out.text(summary.address())
        .number(summary.maxBytes())
        .history(summary.history())
        .list(summary.fingerprints(), out::number);
  }

  private static Summary readSummary(WireInput in) {
    return new Summary(in.text(), in.number(), in.history(), in.list(in::number));
  }

  private static void writeWrite(WireOutput out, Write write) {
    Change change = write.change();
    out.id(write.id())
        .constant(change.kind())
        .text(change.key())
        .bytes(change.value())
        .number(change.lifeMillis())
        .optional(change.expected(), out::stamp);
  }

  private static Write readWrite(WireInput in) {
    return new Write(
        in.id(),
        new Change(
            in.constant(Change.Kind.values()),
            in.text(),
            in.bytes(),
            in.number(),
            in.optional(in::stamp)));
  }

  private static void writeUpdate(WireOutput out, Update update) {
    out.optional(update.write(), out::stamp)
        .text(update.key())
        .optional(update.entry(), out::entry);
  }

  private static Update readUpdate(WireInput in) {
    return new Update(in.optional(in::stamp), in.text(), in.optional(in::entry));
  }
}
