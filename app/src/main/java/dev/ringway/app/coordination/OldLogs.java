package dev.ringway.app.coordination;

import java.io.File;
import java.io.IOException;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.apache.zookeeper.server.persistence.FileTxnSnapLog;
import org.apache.zookeeper.server.persistence.Util;

/** Purges ZooKeeper's files. Its own {@code PurgeTxnLog} prints each of them on standard output. */
final class OldLogs {
  private static final int SNAPSHOTS_KEPT = 3;

  private OldLogs() {}

  /** Keeps the newest snapshots, and the logs that a start from the oldest of those would need. */
  static void delete(FileTxnSnapLog files) throws IOException {
    List<File> snapshots = files.findNValidSnapshots(SNAPSHOTS_KEPT);
    long oldest = snapshots.stream().mapToLong(OldLogs::zxidOf).min().orElse(0);
    List<File> needed = List.of(files.getSnapshotLogs(oldest));
    try (DirectoryStream<Path> all =
        Files.newDirectoryStream(files.getSnapDir().toPath(), "{log,snapshot}.*")) {
      for (Path path : all) {
        if (zxidOf(path.toFile()) < oldest && !needed.contains(path.toFile())) {
          Files.delete(path);
        }
      }
    }
  }

  private static long zxidOf(File file) {
    String name = file.getName();
    return Util.getZxidFromName(name, name.substring(0, name.indexOf('.')));
  }
}
