package dev.ringway.node.restart;

import static java.nio.charset.StandardCharsets.US_ASCII;
import static java.nio.file.StandardOpenOption.CREATE;
import static java.nio.file.StandardOpenOption.CREATE_NEW;
import static java.nio.file.StandardOpenOption.READ;
import static java.nio.file.StandardOpenOption.WRITE;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.nio.channels.OverlappingFileLockException;
import java.nio.channels.WritableByteChannel;
import java.nio.file.AccessDeniedException;
import java.nio.file.FileAlreadyExistsException;
import java.nio.file.FileSystemException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.attribute.FileAttribute;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.Objects;
import java.util.Set;
import java.util.TreeMap;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * One node's folder, locked for as long as it runs.
 *
 * <p>The lock's file holds the <i>seal</i>: the inode and change time of the snapshot as it was
 * saved. No copy has the same, and loading erases it. So a file counts once, whatever is put back.
 */
final class SnapshotFolder implements AutoCloseable {
  /** Writes a snapshot's bytes. */
  interface Content {
    long writeTo(WritableByteChannel file);
  }

  private static final Logger LOG = LoggerFactory.getLogger(WarmRestart.class);
  private static final FileAttribute<?> PRIVATE_FILE = permissions("rw-------");
  private static final FileAttribute<?> PRIVATE_FOLDER = permissions("rwx------");
  private static final int MOST_SEAL_BYTES = 256;

  private final Path path;
  private final FileChannel lock;

  private SnapshotFolder(Path path, FileChannel lock) {
    this.path = path;
    this.lock = lock;
  }

  /** Also proves that a snapshot can be written there. */
  static SnapshotFolder lock(Path path) {
    try {
      if (!Files.isDirectory(path)) {
        Files.createDirectories(path, PRIVATE_FOLDER);
      }
      SnapshotFolder folder =
          new SnapshotFolder(
              path,
              FileChannel.open(
                  path.resolve("snapshot.lock"), Set.of(CREATE, READ, WRITE), PRIVATE_FILE));
      try {
        folder.take();
        return folder;
      } catch (IOException | SnapshotException failure) {
        folder.close();
        throw failure;
      }
    } catch (FileAlreadyExistsException e) {
      throw problem(path, "it is a file; give a folder");
    } catch (IOException e) {
      throw cannotWrite(path, e);
    }
  }

  private void take() throws IOException {
    boolean isOurs;
    try {
      isOurs = lock.tryLock() != null;
    } catch (OverlappingFileLockException heldInThisProcess) {
      isOurs = false;
    }
    if (!isOurs) {
      throw problem(path, "another node is using it, or is still saving; give each node its own");
    }
    if (Files.deleteIfExists(partial())) {
      LOG.warn("Removed {}: the node was killed before it had finished saving", partial());
    }
    Files.delete(Files.createFile(partial(), PRIVATE_FILE));
  }

  Path path() {
    return path;
  }

  Path snapshot() {
    return path.resolve("snapshot");
  }

  /** Where an operator puts a file that is to be served whatever its age and origin. */
  Path accepted() {
    return path.resolve("snapshot.accepted");
  }

  private Path partial() {
    return path.resolve("snapshot.partial");
  }

  /** Whether the snapshot is the very file that was saved here, and has never been served. */
  boolean isSealed() throws IOException {
    ByteBuffer seal = ByteBuffer.allocate(MOST_SEAL_BYTES);
    lock.read(seal, 0);
    return seal.flip().equals(seal());
  }

  private ByteBuffer seal() throws IOException {
    return US_ASCII.encode(
        new TreeMap<>(Files.readAttributes(snapshot(), "unix:ino,ctime")) + "\n");
  }

  /** Returns once no crash can bring the file back. */
  void delete(Path file) throws IOException {
    // The last close frees its blocks and its cached pages, which takes long enough to matter.
    FileChannel held = FileChannel.open(file);
    try {
      Files.delete(file);
      eraseSeal();
    } finally {
      new Thread(() -> close(held), "ringway-free").start();
    }
  }

  void eraseSeal() throws IOException {
    lock.truncate(0).force(true);
    syncFolder();
  }

  /** Gives the file a name under which no node reads or replaces it. */
  Path setAside(Path file) throws IOException {
    for (int number = 1; ; number++) {
      Path aside = path.resolve("snapshot.discarded-" + number);
      if (!Files.exists(aside)) {
        Files.move(file, aside);
        eraseSeal();
        return aside;
      }
    }
  }

  /** Returns what the content does, once all is on the disk. A failure leaves no file. */
  long save(Content content) throws IOException {
    try {
      long result;
      try (SyncedFile file =
          new SyncedFile(FileChannel.open(partial(), Set.of(CREATE_NEW, WRITE), PRIVATE_FILE))) {
        result = content.writeTo(file);
        file.sync();
      }
      Files.move(partial(), snapshot(), StandardCopyOption.ATOMIC_MOVE);
      lock.truncate(0).write(seal(), 0);
      lock.force(true);
      syncFolder();
      return result;
    } catch (UncheckedIOException failure) {
      throw failure.getCause();
    } finally {
      Files.deleteIfExists(partial());
    }
  }

  private void syncFolder() throws IOException {
    try (FileChannel folder = FileChannel.open(path, READ)) {
      folder.force(true);
    }
  }

  static SnapshotException cannotWrite(Path path, IOException failure) {
    return problem(
        path,
        "cannot write there (%s); give a folder that this user may write"
            .formatted(causeOf(failure)));
  }

  static String causeOf(IOException failure) {
    if (failure instanceof AccessDeniedException) {
      return "permission denied";
    }
    return failure instanceof FileSystemException refusal
        ? Objects.requireNonNullElse(refusal.getReason(), "no such folder, or a file is in the way")
        : String.valueOf(failure.getMessage());
  }

  private static SnapshotException problem(Path path, String causeAndFix) {
    return new SnapshotException("the snapshot folder " + path + ": " + causeAndFix);
  }

  private static FileAttribute<?> permissions(String mode) {
    return PosixFilePermissions.asFileAttribute(PosixFilePermissions.fromString(mode));
  }

  @Override
  public void close() {
    close(lock);
  }

  private static void close(FileChannel channel) {
    try {
      channel.close();
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
