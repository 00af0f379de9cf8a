package dev.ringway.dns;

import static dev.ringway.dns.Datagrams.SLOTS;
import static dev.ringway.dns.Linux.checked;
import static dev.ringway.dns.Linux.setOption;

import com.sun.jna.Native;
import java.io.IOException;
import java.net.Inet6Address;
import java.net.InetSocketAddress;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.concurrent.locks.LockSupport;

/**
 * A UDP socket of Linux, which takes many queries in one system call and answers them in another.
 *
 * <ul>
 *   <li>A reply leaves from the address that its query was sent to, also on a wildcard.
 *   <li>Replies of one size to one peer cross the network stack together (UDP_SEGMENT).
 *   <li>Waking up costs more than a query, so when queries queue up it naps and takes more at once.
 * </ul>
 */
final class BatchSocket implements UdpSocket {
  private static final int BUFFER_BYTES = 4 << 20;
  private static final int CROWD = 8;

  /** Linux adds up to 50 microseconds of timer slack. */
  private static final long NAP_NANOS = 150_000;

  /** So many of the largest replies stay under the 64 KiB of one message. */
  private static final int MOST_SEGMENTS = 48;

  private static final int NO_REPLY = 0;

  private final int socket;
  private final Datagrams datagrams;
  private final boolean canSegment;
  private final byte[] query = new byte[Datagrams.DATA_BYTES];
  private final Ip peer = new Ip();

  /** For each slot with a reply that is in no message yet: its peer's port, and its length. */
  private final int[] unsent = new int[SLOTS];

  /** The slots in the order of sending, and where in that order each message starts. */
  private final int[] order = new int[SLOTS];

  private final int[] starts = new int[SLOTS + 1];
  private final int[] lengths = new int[SLOTS];
  private volatile boolean stopped;

  /** With {@code isShared}, the kernel spreads clients over all the sockets of this address. */
  BatchSocket(InetSocketAddress address, boolean isShared) throws IOException {
    boolean isV6 = address.getAddress() instanceof Inet6Address;
    datagrams = new Datagrams(isV6);
    int family = isV6 ? Linux.AF_INET6 : Linux.AF_INET;
    socket = checked(Linux.socket(family, Linux.SOCK_DGRAM | Linux.SOCK_CLOEXEC, 0));
    try {
      configure(isV6, address.getAddress().isAnyLocalAddress(), isShared);
      byte[] name = encode(family, address);
      checked(Linux.bind(socket, name, name.length));
    } catch (IOException failed) {
      Linux.close(socket);
      throw failed;
    }
    // Before Linux 4.18, which lacks the option, the replies would leave as one datagram.
    canSegment = setOption(socket, Linux.SOL_UDP, Linux.UDP_SEGMENT, 0) == 0;
  }

  private void configure(boolean isV6, boolean isWildcard, boolean isShared) throws IOException {
    checked(setOption(socket, Linux.SOL_SOCKET, Linux.SO_RCVBUF, BUFFER_BYTES));
    checked(setOption(socket, Linux.SOL_SOCKET, Linux.SO_SNDBUF, BUFFER_BYTES));
    checked(setOption(socket, Linux.SOL_SOCKET, Linux.SO_REUSEPORT, isShared ? 1 : 0));
    // Never fragments, whatever a forged ICMP message says: fragments can be used to poison caches.
    checked(setOption(socket, Linux.SOL_IP, Linux.IP_MTU_DISCOVER, Linux.IP_PMTUDISC_PROBE));
    if (isWildcard && isV6) {
      checked(setOption(socket, Linux.SOL_IPV6, Linux.IPV6_V6ONLY, 0));
      checked(setOption(socket, Linux.SOL_IPV6, Linux.IPV6_RECVPKTINFO, 1));
    } else if (isWildcard) {
      checked(setOption(socket, Linux.SOL_IP, Linux.IP_PKTINFO, 1));
    }
  }

  /** A sockaddr_in or a sockaddr_in6. */
  private static byte[] encode(int family, InetSocketAddress address) {
    ByteBuffer name = ByteBuffer.allocate(28).order(ByteOrder.nativeOrder());
    name.putShort((short) family)
        .put((byte) (address.getPort() >> 8))
        .put((byte) address.getPort());
    if (address.getAddress() instanceof Inet6Address v6) {
      name.putInt(0).put(v6.getAddress()).putInt(v6.getScopeId());
    } else {
      name.put(address.getAddress().getAddress());
    }
    return name.array();
  }

  @Override
  public void exchange(Responder responder) throws IOException {
    int count = Linux.recvmmsg(socket, datagrams.incoming(), SLOTS, Linux.MSG_WAITFORONE, 0);
    if (stopped || (count < 0 && Native.getLastError() == Linux.EINTR)) {
      return;
    }
    try {
      answer(checked(count), responder);
      send(gather(count));
    } finally {
      for (int slot = 0; slot < count; slot++) {
        datagrams.clear(slot);
      }
    }
    if (count >= CROWD && count < SLOTS / 2) {
      LockSupport.parkNanos(NAP_NANOS);
    }
  }

  private void answer(int count, Responder responder) {
    long now = System.nanoTime();
    for (int slot = 0; slot < count; slot++) {
      int port = datagrams.readPeer(slot, peer);
      int length = responder.answerUdp(query, datagrams.readQuery(slot, query), peer, port, now);
      datagrams.writeReply(slot, responder.reply(), length);
      unsent[slot] = length == 0 ? NO_REPLY : (port << 16) | length;
    }
  }

  /** Puts the replies into messages, and returns how many those are. */
  private int gather(int count) {
    int messages = 0;
    int placed = 0;
    for (int slot = 0; slot < count; slot++) {
      int kind = unsent[slot];
      if (kind == NO_REPLY) {
        continue;
      }
      int start = placed;
      order[placed++] = slot;
      for (int other = slot + 1; canSegment && other < count; other++) {
        if (unsent[other] == kind
            && placed - start < MOST_SEGMENTS
            && datagrams.goTheSameWay(slot, other)) {
          unsent[other] = NO_REPLY;
          order[placed++] = other;
        }
      }
      lengths[messages] = kind & 0xffff;
      datagrams.setMessage(messages, order, start, placed, lengths[messages]);
      starts[++messages] = placed;
    }
    return messages;
  }

  /** A reply that cannot leave is lost, as on the network: its peer may be forged. */
  private void send(int messages) {
    int next = 0;
    while (next < messages) {
      int sent = sendMessages(next, messages - next);
      if (sent <= 0 && starts[next + 1] - starts[next] > 1) {
        sendApart(next);
      }
      next += Math.max(sent, 1);
    }
  }

  /** Some devices and tunnels take no segments. */
  private void sendApart(int message) {
    for (int i = starts[message]; i < starts[message + 1]; i++) {
      datagrams.setMessage(message, order, i, i + 1, lengths[message]);
      sendMessages(message, 1);
    }
  }

  private int sendMessages(int first, int count) {
    return Linux.sendmmsg(socket, datagrams.outgoing(first), count, Linux.MSG_DONTWAIT);
  }

  /** On a socket that is not connected the call fails, and wakes its reader all the same. */
  @Override
  public void stop() {
    stopped = true;
    Linux.shutdown(socket, Linux.SHUT_RD);
  }

  @Override
  public void release() {
    Linux.close(socket);
  }
}
