package dev.ringway.dns;

import com.sun.jna.Native;
import com.sun.jna.NativeLibrary;
import java.io.IOException;

/** The socket calls of Linux's C library, with the constants of x86-64 and ARM64. */
final class Linux {
  static final int AF_INET = 2;
  static final int AF_INET6 = 10;
  static final int SOCK_DGRAM = 2;
  static final int SOCK_CLOEXEC = 0x80000;
  static final int SHUT_RD = 0;
  static final int MSG_DONTWAIT = 0x40;
  static final int MSG_WAITFORONE = 0x10000;

  static final int SOL_SOCKET = 1;
  static final int SO_SNDBUF = 7;
  static final int SO_RCVBUF = 8;
  static final int SO_REUSEPORT = 15;

  static final int SOL_IP = 0;
  static final int IP_PKTINFO = 8;
  static final int IP_MTU_DISCOVER = 10;
  static final int IP_PMTUDISC_PROBE = 3;

  static final int SOL_IPV6 = 41;
  static final int IPV6_V6ONLY = 26;
  static final int IPV6_RECVPKTINFO = 49;

  static final int SOL_UDP = 17;
  static final int UDP_SEGMENT = 103;

  static final int EINTR = 4;

  static {
    Native.register(Linux.class, NativeLibrary.getProcess());
  }

  private Linux() {}

  /** Returns the result of a call, unless that has failed. */
  static int checked(int result) throws IOException {
    if (result < 0) {
      throw new IOException(strerror(Native.getLastError()));
    }
    return result;
  }

  static int setOption(int socket, int level, int name, int value) {
    return setsockopt(socket, level, name, new int[] {value}, Integer.BYTES);
  }

  static native int socket(int family, int type, int protocol);

  static native int bind(int socket, byte[] address, int length);

  static native int recvmmsg(int socket, long headers, int count, int flags, long timeout);

  static native int sendmmsg(int socket, long headers, int count, int flags);

  static native int shutdown(int socket, int how);

  static native int close(int socket);

  private static native int setsockopt(int socket, int level, int name, int[] value, int length);

  private static native String strerror(int error);
}
