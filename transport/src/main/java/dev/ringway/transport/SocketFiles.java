package dev.ringway.transport;

import java.io.IOException;
import java.net.ConnectException;
import java.net.UnixDomainSocketAddress;
import java.nio.channels.SocketChannel;
import java.nio.file.Files;
import java.nio.file.attribute.BasicFileAttributes;

/** The files of unix sockets. */
final class SocketFiles {
  private SocketFiles() {}

  /** Removes the socket file of a process that died. A live socket or another file is kept. */
  static void removeIfAbandoned(Address.Unix address) throws IOException {
    if (!Files.exists(address.path())) {
      return;
    }
    if (!Files.readAttributes(address.path(), BasicFileAttributes.class).isOther()) {
      throw new ListenException(address, "a file that is no socket is there. Choose another path.");
    }
    try (SocketChannel probe = SocketChannel.open(UnixDomainSocketAddress.of(address.path()))) {
      throw new ListenException(
          address, "another program is using it. Stop that program, or choose another path.");
    } catch (ConnectException nobodyListens) {
      Files.delete(address.path());
    }
  }

  static void setPermissions(Address.Unix address, int mode) throws IOException {
    Files.setAttribute(address.path(), "unix:mode", mode);
  }
}
