package dev.ringway.edge.wire;

import dev.ringway.edge.http.Heads;
import dev.ringway.transport.Loop;
import io.netty.buffer.ByteBuf;
import io.netty.buffer.ByteBufUtil;
import io.netty.buffer.Unpooled;
import io.netty.channel.ChannelHandlerContext;
import io.netty.channel.ChannelOutboundBuffer;
import io.netty.handler.codec.http.HttpHeaders;
import org.jspecify.annotations.Nullable;

/**
 * The sending half of an HTTP/1.1 connection. Heads and small chunks are gathered in one buffer,
 * and all leaves in one write once the loop has handled its input. Copying a small chunk also frees
 * the large buffer that it was read into.
 */
@SuppressWarnings("FutureReturnValueIgnored") // a failed write ends the connection
public final class Output {
  private static final int FIRST_BYTES = 2 << 10;
  private static final int SMALL_BYTES = 8 << 10;

  private final ChannelHandlerContext context;
  private final Loop loop;
  private final Runnable flush = this::flush;
  private @Nullable ByteBuf gathered;
  private boolean unflushed;
  private boolean corked;
  private boolean wroteSinceTick;
  private long lastUnsent;
  private int stalledTicks;

  Output(ChannelHandlerContext context, Loop loop) {
    this.context = context;
    this.loop = loop;
  }

  /** Where to write a head. It is valid until the next call of any method. */
  public ByteBuf space() {
    if (gathered != null && gathered.readableBytes() > SMALL_BYTES) {
      handOver();
    }
    if (gathered == null) {
      gathered = context.alloc().directBuffer(FIRST_BYTES);
    }
    flushSoon();
    return gathered;
  }

  /** Sends bytes as they are, and releases them. */
  public void write(ByteBuf bytes) {
    if (bytes.readableBytes() > SMALL_BYTES) {
      writeUncopied(bytes);
    } else {
      space().writeBytes(bytes);
      bytes.release();
    }
  }

  public void writeUncopied(ByteBuf bytes) {
    handOver();
    flushSoon();
    context.write(bytes, context.voidPromise());
  }

  /** The bytes must not be empty, since that would end the body. */
  public void writeChunk(ByteBuf bytes) {
    ByteBuf out = space();
    ByteBufUtil.writeAscii(out, Integer.toHexString(bytes.readableBytes()));
    Heads.endLine(out);
    write(bytes);
    Heads.endLine(space());
  }

  public void writeLastChunk(HttpHeaders trailers) {
    ByteBuf out = space().writeByte('0');
    Heads.endLine(out);
    Heads.writeHeaders(out, trailers);
    Heads.endLine(out);
  }

  /** Runs a task when everything has left, or has failed to. */
  public void afterSending(Runnable task) {
    handOver();
    context.writeAndFlush(Unpooled.EMPTY_BUFFER).addListener(sent -> task.run());
  }

  public boolean isWritable() {
    return context.channel().isWritable();
  }

  /** Call it on each tick. Returns for how many the peer has taken nothing of what waits for it. */
  public int countStall() {
    ChannelOutboundBuffer queue = context.channel().unsafe().outboundBuffer();
    long unsent = queue == null ? 0 : queue.totalPendingWriteBytes() - queue.currentProgress();
    stalledTicks = unsent == 0 || unsent != lastUnsent || wroteSinceTick ? 0 : stalledTicks + 1;
    lastUnsent = unsent;
    wroteSinceTick = false;
    return stalledTicks;
  }

  /** Whether something still waited to leave at the last tick. */
  public boolean isBehind() {
    return lastUnsent > 0;
  }

  /** Promises a call of {@link #uncork}, which saves a task on the loop. */
  void cork() {
    corked = true;
  }

  void uncork() {
    corked = false;
    flush();
  }

  private void flushSoon() {
    if (!unflushed && !corked) {
      loop.afterReads(flush);
    }
    unflushed = true;
  }

  private void flush() {
    if (unflushed) {
      unflushed = false;
      wroteSinceTick = true;
      handOver();
      context.flush();
    }
  }

  private void handOver() {
    ByteBuf bytes = gathered;
    if (bytes != null) {
      gathered = null;
      context.write(bytes, context.voidPromise());
    }
  }
}
