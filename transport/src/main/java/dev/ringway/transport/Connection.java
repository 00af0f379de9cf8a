package dev.ringway.transport;

import io.netty.buffer.ByteBuf;
import io.netty.buffer.Unpooled;
import io.netty.channel.Channel;
import io.netty.channel.ChannelOption;
import io.netty.channel.WriteBufferWaterMark;
import io.netty.channel.socket.DuplexChannel;
import java.net.SocketAddress;
import java.nio.ByteBuffer;
import java.time.Duration;
import java.util.function.Function;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * One open socket, with flow control in both directions. Confined to its loop.
 *
 * <ul>
 *   <li>Input is offered to the session unless it has paused, or its peer is a client that leaves
 *       too many replies unread. Held input soon stops the reading, and TCP then stops the peer.
 *   <li>The session is never called from inside one of its own calls to this class.
 * </ul>
 */
@SuppressWarnings("FutureReturnValueIgnored") // a failed write closes the channel
public final class Connection {
  /**
   * Unread bytes at which a peer is congested. Generous, because many clients write a whole
   * pipeline before they read any of it.
   */
  private static final int CONGESTED_BYTES = 64 << 20;

  /** Output is best sent once there is this much, while it is still in the processor's cache. */
  public static final int FULL_WRITE_BYTES = 96 * 1024;

  /** Above this, unsent bytes count against the budget of the whole process. */
  static final WriteBufferWaterMark BACKED_UP = new WriteBufferWaterMark(128 << 10, 256 << 10);

  private static final Logger LOG = LoggerFactory.getLogger(Connection.class);
  private static final int SEND_PIECE_BYTES = 128 << 10;
  private static final int SURELY_ONE_RECORD = 15_000;

  /** Netty receives again, though reading is off, whenever io_uring's shared buffers run out. */
  private static final int MOST_TRICKLE_BYTES = 64 << 20;

  private static final Duration LINGER = Duration.ofSeconds(2);

  /** Bytes that can be copied a slice at a time. */
  public interface Source {
    void copy(int from, int length, ByteBuffer target);
  }

  enum Peer {
    CLIENT,
    /** Always read, since its replies belong to many clients. */
    SERVER
  }

  private final Channel channel;
  private final Loop loop;
  private final Peer peer;
  private final Inbox inbox;
  private final Session session;
  private final Runnable offerHeldInput = this::offerHeldInput;
  private final BufferBudget.Account account;
  private long backlog;
  private long heldBySession;
  private long charged;
  private long trickled;
  private int lastPeriodHeard;
  private volatile boolean evicted;
  private boolean congested;
  private boolean paused;
  private boolean reading = true;
  private boolean inputEnded;
  private boolean turnedAway;
  private boolean draining;
  private boolean closing;

  Connection(Channel channel, Loop loop, Peer peer, Function<Connection, Session> sessions) {
    this.channel = channel;
    this.loop = loop;
    this.peer = peer;
    inbox = new Inbox(loop);
    account = loop.budget().open(this::unsentNow, this::evict);
    session = sessions.apply(this);
  }

  public Loop loop() {
    return loop;
  }

  public SocketAddress remoteAddress() {
    return channel.remoteAddress();
  }

  /** Copies the bytes and sends them. After a close they are dropped. */
  public void send(byte[] bytes, int offset, int length) {
    if (!isClosing() && length > 0) {
      queue(bytes, offset, length);
      channel.flush();
      countBacklog();
    }
  }

  /** Copies bytes that are to leave with the next {@link #send}. */
  public void queue(byte[] bytes, int offset, int length) {
    for (int sent = 0; sent < length && !isClosing(); sent += SEND_PIECE_BYTES) {
      int piece = Math.min(length - sent, SEND_PIECE_BYTES);
      ByteBuf copy = channel.alloc().directBuffer(piece).writeBytes(bytes, offset + sent, piece);
      channel.write(copy, channel.voidPromise());
    }
  }

  /** The same for bytes that are in no array. */
  public void queue(Source source, int length) {
    for (int sent = 0; sent < length && !isClosing(); sent += SEND_PIECE_BYTES) {
      int piece = Math.min(length - sent, SEND_PIECE_BYTES);
      ByteBuf copy = channel.alloc().directBuffer(piece);
      source.copy(sent, piece, copy.internalNioBuffer(0, piece));
      channel.write(copy.writerIndex(piece), channel.voidPromise());
    }
  }

  /**
   * Like {@link #send}, for memcached over TLS. Version 1.6.18 may read only part of a record, and
   * then wait for the socket while the rest lies in its TLS library. So a write of several records
   * ends with one of a single byte, which wakes it and cannot be read in part.
   */
  public void sendWithLastByteApart(byte[] bytes, int offset, int length) {
    int apart = length > SURELY_ONE_RECORD ? 1 : 0;
    send(bytes, offset, length - apart);
    send(bytes, offset + length - apart, apart);
  }

  /** Roughly how many sent bytes the peer has yet to take; 0 while it keeps up. */
  public long backlog() {
    return backlog;
  }

  /**
   * Whether the peer is so far behind that the session should stop making output. Input that the
   * session leaves for this reason is offered again when the peer has caught up.
   */
  public boolean isCongested() {
    return congested;
  }

  /** Counts bytes that the session holds, or if negative no longer holds, for this client. */
  public void hold(long bytes) {
    heldBySession += bytes;
    charge();
  }

  /** Whether nothing more will be sent. */
  public boolean isClosing() {
    return closing || evicted;
  }

  /** Bounds the socket's buffer, and with it what still arrives after a {@link #pause}. */
  public void limitReceiveBuffer(int bytes) {
    channel.config().setOption(ChannelOption.SO_RCVBUF, bytes);
  }

  /** Holds input back until {@link #resume}. */
  public void pause() {
    paused = true;
  }

  public void resume() {
    if (paused) {
      paused = false;
      loop.afterReads(offerHeldInput);
    }
  }

  /** Closes once all that was sent has left. Further input is dropped. */
  public void finish() {
    if (closing) {
      return;
    }
    closing = true;
    setReading(true);
    channel.writeAndFlush(Unpooled.EMPTY_BUFFER).addListener(sent -> linger());
  }

  /**
   * Finishes at the first moment at which all that has arrived is answered.
   *
   * @param isOverdue whether to take no more input, and finish after the replies that are owed
   */
  void drain(boolean isOverdue) {
    draining = true;
    if (isOverdue && !isDeaf()) {
      turnedAway = true;
      session.inputEnded();
    }
    finishIfDrained();
  }

  /** A session that answers later than {@link Session#received} calls it after each answer. */
  public void finishIfDrained() {
    if (draining && !isDeaf() && inbox.isBetweenRequests() && session.isAtRest()) {
      finish();
    }
  }

  /** Closes at once. */
  public void close() {
    closing = true;
    loop.execute(channel::close);
  }

  /** Closes at once, and discards what the kernel has not delivered yet. */
  public void reset() {
    if (channel.isOpen()) {
      channel.config().setOption(ChannelOption.SO_LINGER, 0);
    }
    close();
  }

  /** Closing with input unread would reset the socket, and the peer could lose the last reply. */
  private void linger() {
    if (inputEnded || !channel.isActive()) {
      close();
    } else {
      TlsLayer.endOutput(channel, ((DuplexChannel) channel)::shutdownOutput);
      loop.after(LINGER, this::close);
    }
  }

  private void refuse(String reason) {
    LOG.warn("Closing the connection of {}: {}", channel.remoteAddress(), reason);
    turnAway(reason, 0);
  }

  /** Lets the session tell the peer why, and closes. The byte is the peer's first, or 0. */
  void turnAway(String reason, int firstByte) {
    if (!isDeaf()) {
      turnedAway = true;
      session.refused(reason, firstByte);
      if (!session.owesReplies()) {
        finish();
      }
    }
  }

  void broken(String cause) {
    closing = true;
    session.broken(cause);
  }

  boolean takesInput() {
    return !isDeaf() && !isHeld();
  }

  private boolean isDeaf() {
    return closing || turnedAway;
  }

  void arrived(ByteBuf bytes) {
    lastPeriodHeard = loop.pacer().heard(lastPeriodHeard);
    trickled += reading ? 0 : bytes.readableBytes();
    try {
      while (bytes.isReadable() && !isDeaf()) {
        // What still trickles in after a hold is no fault of the client's.
        boolean isTrickle = (!reading || isHeld()) && trickled < MOST_TRICKLE_BYTES;
        if (inbox.fill(bytes, /* limitedByBudget= */ peer == Peer.CLIENT && !isTrickle)) {
          offerInput();
        } else {
          refuse("no memory is left for a message this large; send less at once, or try again");
        }
      }
      finishIfDrained();
    } finally {
      bytes.release();
    }
  }

  void writabilityChanged() {
    countBacklog();
    if (channel.isWritable() && (inbox.size() > 0 || inputEnded || !reading)) {
      loop.afterReads(offerHeldInput);
    }
  }

  void peerEndedInput() {
    inputEnded = true;
    if (!closing) {
      offerHeldInput();
    } else if (((DuplexChannel) channel).isOutputShutdown()) {
      close();
    }
  }

  void closed() {
    closing = true;
    countBacklog();
    inbox.clear();
    session.closed();
  }

  /** A fault while serving this connection ends it, and no other. */
  public void failed(Throwable fault) {
    if (fault instanceof OutOfMemoryError) {
      abort("the JVM is out of memory (" + fault.getMessage() + "); give it more, as with -Xmx");
    } else {
      LOG.error("Closing the connection of {} after a fault", channel.remoteAddress(), fault);
      close();
    }
  }

  private void offerHeldInput() {
    try {
      if (!isDeaf()) {
        offerInput();
      }
      if (inputEnded && takesInput()) {
        session.inputEnded();
      }
      finishIfDrained();
    } catch (RuntimeException | OutOfMemoryError fault) {
      failed(fault);
    }
  }

  private void offerInput() {
    try {
      if (!isHeld()) {
        inbox.offerTo(session);
      }
    } finally {
      inbox.settle();
    }
    // Stopping the socket costs system calls, so a short hold leaves it running.
    setReading(closing || !isHeld() || inbox.size() < Loop.READ_BYTES);
  }

  private boolean isHeld() {
    return paused || (congested && peer == Peer.CLIENT);
  }

  private void setReading(boolean wanted) {
    if (reading != wanted) {
      reading = wanted;
      trickled = 0;
      channel.config().setAutoRead(wanted);
    }
  }

  /** Safe on any thread. */
  private long unsentNow() {
    return channel.isWritable() || !channel.isActive() ? 0 : channel.bytesBeforeWritable();
  }

  private void countBacklog() {
    long unsent = unsentNow();
    if (unsent != backlog) {
      backlog = unsent;
      charge();
      // Cleared only by draining, which is also what offers the held input again.
      congested = unsent > 0 && (congested || unsent > CONGESTED_BYTES || loop.budget().isTight());
    }
  }

  private void charge() {
    long kept = heldBySession > BACKED_UP.high() ? heldBySession : 0;
    if (backlog + kept != charged && peer == Peer.CLIENT) {
      charged = backlog + kept;
      account.set(backlog, kept);
    }
  }

  /** Called on any thread. */
  private void evict() {
    evicted = true;
    loop.execute(
        () -> abort("its unread replies fill the memory; read them sooner, or ask for less"));
  }

  private void abort(String reason) {
    LOG.warn("Closing the connection of {}: {}", channel.remoteAddress(), reason);
    close();
  }
}
