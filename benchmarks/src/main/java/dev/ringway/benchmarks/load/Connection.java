package dev.ringway.benchmarks.load;

import static java.nio.channels.SelectionKey.OP_READ;
import static java.nio.channels.SelectionKey.OP_WRITE;

import java.io.IOException;
import java.nio.channels.ByteChannel;
import java.nio.channels.SelectionKey;
import java.util.stream.Stream;
import tlschannel.NeedsReadException;
import tlschannel.NeedsWriteException;
import tlschannel.TlsChannel;

/** One client, which sends a batch of requests and waits for all of their replies. */
final class Connection {
  /** More than the protocol's text around a key, and than a usual key besides. */
  static final int FRAMING_BYTES = 128;

  static final int READ_BYTES = 64 * 1024;

  private static final byte[] NO_ROOM =
      Output.ascii("SERVER_ERROR out of memory storing object\r\n");

  private final ByteChannel channel;
  private final SelectionKey key;
  private final Codec codec;
  private final Request[] batch;
  private final Output out;
  private final Input in;
  private int sent;
  private int completed;
  private long sentAtNanos;

  Connection(ByteChannel channel, SelectionKey key, Codec codec, Shape shape, Dataset data) {
    this.channel = channel;
    this.codec = codec;
    this.batch =
        Stream.generate(() -> new Request(shape.keysPerRead()))
            .limit(shape.depth())
            .toArray(Request[]::new);
    this.out =
        new Output(
            shape.depth()
                * (data.valueBytes() + shape.keysPerRead() * (data.keyBytes() + FRAMING_BYTES)));
    this.in = new Input(READ_BYTES + data.valueBytes());
    this.key = key;
    key.attach(this);
  }

  /** Sends the next batch, or returns false if the traffic has none. */
  boolean sendBatch(Traffic traffic) throws IOException {
    completed = 0;
    for (sent = 0; sent < batch.length; sent++) {
      Request request = batch[sent];
      request.clear();
      if (!traffic.next(request)) {
        break;
      }
      if (request.isWrite) {
        codec.write().put(out, request.items[0]);
      } else {
        codec.putRead(out, request);
      }
    }
    if (sent == 0) {
      return false;
    }
    sentAtNanos = System.nanoTime();
    flush();
    return true;
  }

  /** Does what the socket is ready for, and returns whether that completed the batch. */
  boolean advance(Tally tally) throws IOException {
    if (key.isWritable()) {
      flush();
    }
    return key.isReadable() && receive(tally);
  }

  private void flush() throws IOException {
    try {
      key.interestOps(out.sendTo(channel) ? OP_READ : OP_READ | OP_WRITE);
    } catch (NeedsWriteException socketIsFull) {
      key.interestOps(OP_READ | OP_WRITE);
    }
  }

  private boolean receive(Tally tally) throws IOException {
    try {
      while (!receiveOnce(tally)) {
        // Only TLS keeps back records that it has read, of which the selector knows nothing.
        if (!(channel instanceof TlsChannel)) {
          return false;
        }
      }
      return true;
    } catch (NeedsReadException noWholeRecord) {
      return false;
    }
  }

  private boolean receiveOnce(Tally tally) throws IOException {
    in.receiveFrom(channel);
    long latencyNanos = System.nanoTime() - sentAtNanos;
    int before = completed;
    while (completed < sent && takeReply(batch[completed], tally)) {
      tally.completed(batch[completed++]);
    }
    if (completed == sent && in.has(1)) {
      throw in.unexpected();
    }
    if (completed == before) {
      return false;
    }
    tally.recordLatency(latencyNanos, completed - before);
    return completed == sent;
  }

  private boolean takeReply(Request request, Tally tally) {
    if (!request.isWrite) {
      return codec.takeRead(in, request, tally);
    }
    return (request.mayBeRefused && in.take(NO_ROOM)) || codec.write().takeReply(in);
  }
}
