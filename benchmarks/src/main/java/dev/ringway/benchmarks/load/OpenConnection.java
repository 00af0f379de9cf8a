package dev.ringway.benchmarks.load;

import dev.ringway.benchmarks.load.Timeline.Outcome;
import dev.ringway.testkit.Daemons;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.StandardSocketOptions;
import java.nio.channels.SocketChannel;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.function.Consumer;

/**
 * A client that sends without waiting for replies, which a thread of its own reads. Every request
 * ends exactly once: an error reply fails it, and a lost connection fails all that are in flight.
 */
final class OpenConnection {
  private record Sent(Request request, Consumer<Outcome> whenEnded) {}

  private final SocketChannel channel;
  private final Codec codec;
  private final Output out;
  private final Input in;
  private final Consumer<BadReplyException> whenWrong;
  private final Queue<Sent> inFlight = new ConcurrentLinkedQueue<>();

  /** Of the read whose reply is arriving. Confined to the reading thread. */
  private Outcome read = Outcome.HIT;

  OpenConnection(int port, Codec codec, int valueBytes, Consumer<BadReplyException> whenWrong)
      throws IOException {
    this.codec = codec;
    this.whenWrong = whenWrong;
    out = new Output(valueBytes + Connection.FRAMING_BYTES);
    in = new Input(valueBytes + Connection.READ_BYTES);
    channel = SocketChannel.open(new InetSocketAddress(InetAddress.getLoopbackAddress(), port));
    channel.setOption(StandardSocketOptions.TCP_NODELAY, true);
    codec.greet(channel);
    Daemons.named("replies").newThread(this::receive).start();
  }

  boolean isOpen() {
    return channel.isOpen();
  }

  /** Blocks while the server takes no more. Call it only while {@link #isOpen}. */
  void send(Request request, Consumer<Outcome> whenEnded) {
    inFlight.add(new Sent(request, whenEnded));
    if (request.isWrite) {
      codec.write().put(out, request.items[0]);
    } else {
      codec.putRead(out, request);
    }
    try {
      out.sendTo(channel);
    } catch (IOException lost) {
      close();
    }
  }

  void close() {
    try {
      channel.close();
    } catch (IOException ignored) {
      // It is closed all the same.
    }
    for (Sent sent = inFlight.poll(); sent != null; sent = inFlight.poll()) {
      sent.whenEnded().accept(Outcome.FAILED);
    }
  }

  private void receive() {
    try {
      while (true) {
        in.receiveFrom(channel);
        takeReplies();
      }
    } catch (BadReplyException wrong) {
      whenWrong.accept(wrong);
    } catch (IOException lost) {
      // The next request makes a new connection.
    } finally {
      close();
    }
  }

  private void takeReplies() {
    for (Sent sent = inFlight.peek(); sent != null; sent = inFlight.peek()) {
      Request request = sent.request();
      if (in.takeError()) {
        end(sent, Outcome.FAILED);
      } else if (request.isWrite
          ? codec.write().takeReply(in)
          : codec.takeRead(in, request, item -> read = Outcome.MISS)) {
        end(sent, request.isWrite ? Outcome.STORED : read);
      } else {
        return;
      }
    }
  }

  private void end(Sent sent, Outcome outcome) {
    read = Outcome.HIT;
    if (inFlight.remove(sent)) {
      sent.whenEnded().accept(outcome);
    }
  }
}
