package dev.ringway.edge.origin;

import dev.ringway.transport.Pipelines;
import io.netty.buffer.ByteBuf;
import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.file.LinkOption;
import java.nio.file.NoSuchFileException;
import java.nio.file.StandardOpenOption;
import java.nio.file.attribute.BasicFileAttributes;
import java.util.Objects;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** One version of a file, being read. It waits for the disk, so no loop may call it. */
final class OpenFile {
  private static final Logger LOG = LoggerFactory.getLogger(OpenFile.class);

  final Root.Found.File file;

  private final FileChannel channel;

  OpenFile(Root.Found.File file) throws IOException {
    this.file = file;
    channel = FileChannel.open(file.path(), StandardOpenOption.READ, LinkOption.NOFOLLOW_LINKS);
  }

  /** The last read fails if the file was written to, so that no mix of versions counts as whole. */
  ByteBuf read(long position, int count, boolean isLast) throws IOException {
    ByteBuf bytes = Pipelines.BUFFERS.directBuffer(count);
    try {
      int read = 0;
      while (read >= 0 && bytes.readableBytes() < count) {
        read =
            bytes.writeBytes(
                channel, position + bytes.readableBytes(), count - bytes.readableBytes());
      }
      if (read < 0 || (isLast && wasWrittenTo())) {
        throw new IOException("it changed while it was being sent");
      }
      return bytes.retain();
    } finally {
      bytes.release();
    }
  }

  /** A file that was replaced or deleted is still whole for those who have it open. */
  private boolean wasWrittenTo() throws IOException {
    BasicFileAttributes then = file.attributes();
    if (channel.size() != then.size()) {
      return true;
    }
    try {
      BasicFileAttributes now = Root.attributesOf(file.path());
      return Objects.equals(now.fileKey(), then.fileKey())
          && !now.lastModifiedTime().equals(then.lastModifiedTime());
    } catch (NoSuchFileException deleted) {
      return false;
    }
  }

  void close() {
    try {
      channel.close();
    } catch (IOException harmless) {
      LOG.debug("Could not close {}", file.path(), harmless);
    }
  }
}
