package dev.ringway.app.input;

import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.StringWriter;
import java.nio.charset.CharacterCodingException;
import java.nio.file.AccessDeniedException;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import org.snakeyaml.engine.v2.api.YamlUnicodeReader;

/** Reads a small file of UTF-8, or of UTF-16 with a byte-order mark. */
public final class TextFile {
  private static final int MAX_BYTES = 2 << 20;

  private TextFile() {}

  public static String read(Path file, Origin origin) {
    try (InputStream in = Files.newInputStream(file)) {
      byte[] bytes = in.readNBytes(MAX_BYTES + 1);
      if (bytes.length > MAX_BYTES) {
        throw origin.problem("the file is over 2 MiB; check that it is the right one");
      }
      StringWriter text = new StringWriter();
      new YamlUnicodeReader(new ByteArrayInputStream(bytes)).transferTo(text);
      return text.toString();
    } catch (NoSuchFileException e) {
      throw origin.problem("there is no such file; check the path");
    } catch (AccessDeniedException e) {
      throw origin.problem("this user may not read the file; check its permissions");
    } catch (CharacterCodingException e) {
      throw origin.problem("the file is not UTF-8 text; save it as UTF-8");
    } catch (IOException e) {
      throw origin.problem("cannot read the file (" + e.getMessage() + "); check the path");
    }
  }
}
