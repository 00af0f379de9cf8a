package dev.ringway.fuzz;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.FileSystem;
import java.nio.file.FileSystems;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;

/** A file system in a temporary ZIP file, so that no path which an input names leads out of it. */
public final class Sandbox {
  private static final FileSystem FILES = open();

  private Sandbox() {}

  public static Path write(String name, byte[] content) throws IOException {
    return Files.write(FILES.getPath("/", name), content);
  }

  private static FileSystem open() {
    try {
      Path folder = Files.createTempDirectory("ringway-fuzz");
      Path zip = folder.resolve("files.zip");
      folder.toFile().deleteOnExit();
      zip.toFile().deleteOnExit();
      FileSystem files =
          FileSystems.newFileSystem(zip, Map.of("create", true, "noCompression", true));
      Files.writeString(files.getPath("/secret"), "password\n");
      return files;
    } catch (IOException failed) {
      throw new UncheckedIOException(failed);
    }
  }
}
