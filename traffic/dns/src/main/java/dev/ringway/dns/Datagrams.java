package dev.ringway.dns;

import com.sun.jna.Native;
import com.sun.jna.Pointer;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;

/**
 * The memory that {@code recvmmsg} and {@code sendmmsg} work on, laid out for 64-bit Linux. Each
 * slot holds a query, and then in the same place its reply, which goes back to the slot's peer from
 * the address that the slot's control data names.
 */
final class Datagrams {
  static final int SLOTS = 128;

  /** A longer query is cut off, and then malformed. */
  static final int DATA_BYTES = 1280;

  // struct mmsghdr
  private static final int HEADER_BYTES = 64;
  private static final int NAME = 0;
  private static final int NAME_LENGTH = 8;
  private static final int VECTORS = 16;
  private static final int VECTOR_COUNT = 24;
  private static final int CONTROL = 32;
  private static final int CONTROL_LENGTH = 40;
  private static final int LENGTH = 56;

  // struct iovec
  private static final int VECTOR_BYTES = 16;
  private static final int VECTOR_LENGTH = 8;

  // struct sockaddr_in and sockaddr_in6
  private static final int PEER_BYTES = 32;
  private static final int PORT = 2;
  private static final int V4_ADDRESS = 4;
  private static final int V6_ADDRESS = 8;

  // struct cmsghdr: one with in_pktinfo or in6_pktinfo, and room for one with a segment size
  private static final int CONTROL_BYTES = 64;
  private static final int CONTROL_LEVEL = 8;
  private static final int CONTROL_TYPE = 12;
  private static final int CONTROL_DATA = 16;
  private static final int SEGMENT_CONTROL_BYTES = 24;
  private static final int V6_ADDRESS_BYTES = 16;

  private static final int IN_HEADERS = 0;
  private static final int OUT_HEADERS = IN_HEADERS + SLOTS * HEADER_BYTES;
  private static final int IN_VECTORS = OUT_HEADERS + SLOTS * HEADER_BYTES;
  private static final int OUT_VECTORS = IN_VECTORS + SLOTS * VECTOR_BYTES;
  private static final int PEERS = OUT_VECTORS + SLOTS * VECTOR_BYTES;
  private static final int CONTROLS = PEERS + SLOTS * PEER_BYTES;
  private static final int DATA = CONTROLS + SLOTS * CONTROL_BYTES;

  private final ByteBuffer memory =
      ByteBuffer.allocateDirect(DATA + SLOTS * DATA_BYTES).order(ByteOrder.nativeOrder());
  private final ByteBuffer networkOrder = memory.duplicate().order(ByteOrder.BIG_ENDIAN);
  private final long base = Pointer.nativeValue(Native.getDirectBufferPointer(memory));
  private final boolean isV6;

  Datagrams(boolean isV6) {
    this.isV6 = isV6;
    for (int slot = 0; slot < SLOTS; slot++) {
      int vector = IN_VECTORS + slot * VECTOR_BYTES;
      setVector(vector, slot, DATA_BYTES);
      setHeader(inHeader(slot), slot, vector, 1);
      clear(slot);
    }
  }

  private static int inHeader(int slot) {
    return IN_HEADERS + slot * HEADER_BYTES;
  }

  private static int peer(int slot) {
    return PEERS + slot * PEER_BYTES;
  }

  private static int control(int slot) {
    return CONTROLS + slot * CONTROL_BYTES;
  }

  private void setVector(int vector, int slot, int length) {
    memory.putLong(vector, base + DATA + (long) slot * DATA_BYTES);
    memory.putLong(vector + VECTOR_LENGTH, length);
  }

  private void setHeader(int header, int slot, int vectors, int count) {
    memory.putLong(header + NAME, base + peer(slot));
    memory.putLong(header + VECTORS, base + vectors);
    memory.putLong(header + VECTOR_COUNT, count);
    memory.putLong(header + CONTROL, base + control(slot));
  }

  long incoming() {
    return base + IN_HEADERS;
  }

  long outgoing(int firstMessage) {
    return base + OUT_HEADERS + (long) firstMessage * HEADER_BYTES;
  }

  /** Makes the slot ready for the next query. */
  void clear(int slot) {
    memory.putInt(inHeader(slot) + NAME_LENGTH, PEER_BYTES);
    memory.putLong(inHeader(slot) + CONTROL_LENGTH, CONTROL_BYTES - SEGMENT_CONTROL_BYTES);
  }

  /** Returns its length. */
  int readQuery(int slot, byte[] query) {
    int length = memory.getInt(inHeader(slot) + LENGTH);
    memory.get(DATA + slot * DATA_BYTES, query, 0, length);
    return length;
  }

  /** Returns its port. */
  int readPeer(int slot, Ip address) {
    int peer = peer(slot);
    if (isV6) {
      int at = peer + V6_ADDRESS;
      address.setV6(networkOrder.getLong(at), networkOrder.getLong(at + Long.BYTES));
    } else {
      address.setV4(networkOrder.getInt(peer + V4_ADDRESS));
    }
    return networkOrder.getChar(peer + PORT);
  }

  void writeReply(int slot, byte[] reply, int length) {
    memory.put(DATA + slot * DATA_BYTES, reply, 0, length);
    // The source address stays, but the routes choose the interface, unless it is link-local.
    int info = control(slot) + CONTROL_DATA;
    if (!isV6) {
      memory.putInt(info, 0);
    } else if (networkOrder.getChar(info) >>> 6 != 0xfe80 >>> 6) {
      memory.putInt(info + V6_ADDRESS_BYTES, 0);
    }
  }

  /** Whether two replies have the same peer and the same source address. */
  boolean goTheSameWay(int slot, int other) {
    return areEqual(peer(slot), peer(other), PEER_BYTES)
        && areEqual(control(slot) + CONTROL_DATA, control(other) + CONTROL_DATA, V6_ADDRESS_BYTES);
  }

  private boolean areEqual(int first, int second, int bytes) {
    for (int i = 0; i < bytes; i += Long.BYTES) {
      if (memory.getLong(first + i) != memory.getLong(second + i)) {
        return false;
      }
    }
    return true;
  }

  /**
   * Makes one message of the replies in {@code slots[from]} to {@code slots[to - 1]}, which go the
   * same way and have this length. The kernel cuts it into datagrams again.
   */
  void setMessage(int message, int[] slots, int from, int to, int length) {
    for (int i = from; i < to; i++) {
      setVector(OUT_VECTORS + i * VECTOR_BYTES, slots[i], length);
    }
    int slot = slots[from];
    int header = OUT_HEADERS + message * HEADER_BYTES;
    setHeader(header, slot, OUT_VECTORS + from * VECTOR_BYTES, to - from);
    memory.putInt(header + NAME_LENGTH, memory.getInt(inHeader(slot) + NAME_LENGTH));
    int controlBytes = memory.getInt(inHeader(slot) + CONTROL_LENGTH);
    if (to - from > 1) {
      int segment = control(slot) + controlBytes;
      memory.putLong(segment, CONTROL_DATA + Short.BYTES);
      memory.putInt(segment + CONTROL_LEVEL, Linux.SOL_UDP);
      memory.putInt(segment + CONTROL_TYPE, Linux.UDP_SEGMENT);
      memory.putShort(segment + CONTROL_DATA, (short) length);
      controlBytes += SEGMENT_CONTROL_BYTES;
    }
    memory.putLong(header + CONTROL_LENGTH, controlBytes);
  }
}
