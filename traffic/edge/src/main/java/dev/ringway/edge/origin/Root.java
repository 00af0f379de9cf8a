package dev.ringway.edge.origin;

import java.io.IOException;
import java.nio.file.FileSystemException;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.nio.file.attribute.BasicFileAttributes;
import java.util.ArrayList;
import java.util.List;

/** Finds files in a directory. It waits for the disk, so no loop may call it. */
record Root(Path directory, List<String> indexNames) {
  /** What a name leads to. */
  sealed interface Found {
    /** The name is the one that was asked for, which decides the type even of a link. */
    record File(Path path, String name, BasicFileAttributes attributes) implements Found {}

    enum Other implements Found {
      FOLDER_WITHOUT_SLASH,
      NOTHING
    }
  }

  Found find(FileName name) throws IOException {
    try {
      // Each time, since a deployment may point the directory's own link at a new release.
      Path root = directory.toRealPath();
      Path path = root.resolve(String.join("/", name.segments()));
      if (!Files.isDirectory(path)) {
        return name.isFolder() ? Found.Other.NOTHING : fileAt(root, path);
      }
      for (String indexName : indexNames) {
        if (Files.exists(path.resolve(indexName))
            && fileAt(root, path.resolve(indexName)) instanceof Found.File index) {
          return name.isFolder() ? index : Found.Other.FOLDER_WITHOUT_SLASH;
        }
      }
      return Found.Other.NOTHING;
    } catch (FileSystemException | InvalidPathException missingOrForbidden) {
      return Found.Other.NOTHING;
    }
  }

  /** A link counts as what it leads to. Pipes and devices are left out: they could block. */
  private static Found fileAt(Path root, Path path) throws IOException {
    Path real = path.toRealPath();
    List<String> segments = new ArrayList<>();
    root.relativize(real).forEach(segment -> segments.add(segment.toString()));
    BasicFileAttributes attributes = attributesOf(real);
    return real.startsWith(root)
            && !FileName.isHidden(segments)
            && attributes.isRegularFile()
            && Files.isReadable(real)
        ? new Found.File(real, path.getFileName().toString(), attributes)
        : Found.Other.NOTHING;
  }

  static BasicFileAttributes attributesOf(Path real) throws IOException {
    return Files.readAttributes(real, BasicFileAttributes.class, LinkOption.NOFOLLOW_LINKS);
  }
}
