package dev.ringway.app.coordination;

import static java.nio.file.StandardOpenOption.CREATE;
import static java.nio.file.StandardOpenOption.WRITE;

import dev.ringway.app.input.Failure;
import dev.ringway.app.input.Origin;
import dev.ringway.app.input.Parse;
import dev.ringway.app.input.UserException;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.channels.FileChannel;
import java.nio.file.AccessDeniedException;
import java.nio.file.FileAlreadyExistsException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Optional;

/** The folder that outlasts a process, held by one process at a time. */
final class DataDirectory implements AutoCloseable {
  private final Path path;
  private final FileChannel lock;

  private DataDirectory(Path path, FileChannel lock) {
    this.path = path;
    this.lock = lock;
  }

  static DataDirectory lock(Path path) {
    try {
      Files.createDirectories(path);
      DataDirectory directory =
          new DataDirectory(path, FileChannel.open(path.resolve("lock"), CREATE, WRITE));
      if (directory.lock.tryLock() == null) {
        directory.close();
        String join =
            directory
                .zooKeeperPort()
                .map(port -> ", or share that one's rings with --zookeeper 127.0.0.1:" + port)
                .orElse("");
        throw problem(path, "another Ringway process is using it; give another --data-dir" + join);
      }
      return directory;
    } catch (FileAlreadyExistsException e) {
      throw problem(path, "it is a file; give a folder with --data-dir");
    } catch (IOException e) {
      String cause = e instanceof AccessDeniedException ? "permission denied" : e.getMessage();
      throw problem(path, "cannot write there (%s); give another --data-dir".formatted(cause));
    }
  }

  UserException problem(String causeAndFix) {
    return problem(path, causeAndFix);
  }

  private static UserException problem(Path path, String causeAndFix) {
    return new Origin("the data directory " + path).failure(Failure.FAILED, causeAndFix);
  }

  Path zooKeeperData() {
    return path.resolve("zookeeper");
  }

  Optional<Integer> zooKeeperPort() {
    try {
      return Optional.of(Parse.port(Files.readString(portFile()).strip()));
    } catch (IOException | IllegalArgumentException none) {
      return Optional.empty();
    }
  }

  void rememberZooKeeperPort(int port) throws IOException {
    Files.writeString(portFile(), port + "\n");
  }

  private Path portFile() {
    return path.resolve("zookeeper-port");
  }

  @Override
  public void close() {
    try {
      lock.close();
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
