package dev.ringway.transport;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import io.netty.buffer.ByteBuf;
import io.netty.channel.ChannelFuture;
import io.netty.channel.ChannelPromise;
import io.netty.channel.embedded.EmbeddedChannel;
import io.netty.channel.socket.ChannelInputShutdownEvent;
import io.netty.channel.socket.DuplexChannel;

/** A connection without a socket. The caller is its peer, and each character is one byte. */
public final class EmbeddedSocket extends EmbeddedChannel implements DuplexChannel {
  private boolean outputEnded;

  EmbeddedSocket() {}

  /** Whether the other end has closed it, or its own half. */
  public boolean hasEnded() {
    return outputEnded || !isOpen();
  }

  void arrive(String bytes) {
    if (isOpen() && !bytes.isEmpty()) {
      writeInbound(alloc().buffer().writeBytes(bytes.getBytes(ISO_8859_1)));
    }
  }

  void endInput() {
    pipeline().fireUserEventTriggered(ChannelInputShutdownEvent.INSTANCE);
  }

  /** What the other end has sent since the last call. */
  public String takeOutput() {
    StringBuilder output = new StringBuilder();
    for (ByteBuf sent = readOutbound(); sent != null; sent = readOutbound()) {
      output.append(sent.toString(ISO_8859_1));
      sent.release();
    }
    return output.toString();
  }

  @Override
  public boolean isOutputShutdown() {
    return outputEnded;
  }

  @Override
  public ChannelFuture shutdownOutput() {
    return shutdownOutput(newPromise());
  }

  @Override
  public ChannelFuture shutdownOutput(ChannelPromise promise) {
    outputEnded = true;
    return promise.setSuccess();
  }

  @Override
  public boolean isInputShutdown() {
    return !isOpen();
  }

  @Override
  public ChannelFuture shutdownInput() {
    throw new UnsupportedOperationException();
  }

  @Override
  public ChannelFuture shutdownInput(ChannelPromise promise) {
    throw new UnsupportedOperationException();
  }

  @Override
  public boolean isShutdown() {
    return !isOpen();
  }

  @Override
  public ChannelFuture shutdown() {
    return close();
  }

  @Override
  public ChannelFuture shutdown(ChannelPromise promise) {
    return close(promise);
  }
}
