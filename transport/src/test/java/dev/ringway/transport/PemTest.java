package dev.ringway.transport;

import static java.nio.charset.StandardCharsets.UTF_16;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;
import static org.assertj.core.api.Assertions.assertThatNoException;

import dev.ringway.testkit.Authority;
import dev.ringway.testkit.Finished;
import dev.ringway.testkit.Programs;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class PemTest {
  @TempDir Path folder;

  @ParameterizedTest
  @ValueSource(
      strings = {
        "rsa:2048",
        "ec -pkeyopt ec_paramgen_curve:P-256",
        "ec -pkeyopt ec_paramgen_curve:P-521"
      })
  void keyIsReadInEachFormThatToolsWrite(String kind) {
    selfSign(kind);
    openssl("pkey -in key -traditional -out older");
    openssl("pkey -in key -aes128 -passout pass:word -out locked");
    openssl("pkey -in key -traditional -aes128 -passout pass:word -out older-locked");

    accepts(file("certificate"), file("key"));
    accepts(file("certificate"), file("older"));
    refuses(file("certificate"), file("locked"), "encrypted", "openssl pkey");
    refuses(file("certificate"), file("older-locked"), "encrypted", "openssl pkey");
  }

  @Test
  void oneFileMayHoldBothHoweverItWasSaved() throws IOException {
    Authority.Issued issued = Authority.in(folder).issue();
    String both = Files.readString(issued.key()) + "\n\n" + Files.readString(issued.certificate());
    Path windows = Files.writeString(file("a"), "\ufeff" + both.replace("\n", " \r\n").strip());
    Path wide = Files.writeString(file("b"), both, UTF_16);

    accepts(windows, windows);
    accepts(wide, wide);
  }

  @Test
  void unfitFileIsNamedWithTheFix() throws IOException {
    Authority authority = Authority.in(folder);
    Authority.Issued good = authority.issue();
    Authority.Issued expired = authority.issueExpired();
    String damaged = Files.readString(good.certificate()).replaceFirst("\n.*\n", "\n");
    selfSign("ed25519");

    refuses(file("none"), good.key(), "none does not exist", "check the path");
    refuses(folder, good.key(), "cannot be read", "check the path");
    refuses(good.key(), good.certificate(), "lines of a CERTIFICATE", "PEM format");
    refuses(good.certificate(), good.certificate(), "lines of a PRIVATE KEY");
    refuses(Files.writeString(file("cut"), damaged), good.key(), "cut holds a damaged");
    refuses(good.certificate(), expired.key(), expired.key() + " is not the key of");
    refuses(good.certificate(), file("key"), "is not the key of");
    refuses(expired.certificate(), expired.key(), "expired at", "renew it");
    refuses(file("certificate"), file("key"), "use one with RSA or EC");
  }

  private static void accepts(Path certificate, Path key) {
    assertThatNoException().isThrownBy(() -> ServerTls.of(new TlsIdentity(certificate, key), null));
  }

  private static void refuses(Path certificate, Path key, String... words) {
    assertThatIllegalArgumentException()
        .isThrownBy(() -> ServerTls.of(new TlsIdentity(certificate, key), null))
        .withMessageContainingAll(words);
  }

  private Path file(String name) {
    return folder.resolve(name);
  }

  private void selfSign(String kind) {
    openssl("req -x509 -nodes -subj /CN=a -keyout key -out certificate -newkey " + kind);
  }

  private void openssl(String arguments) {
    ProcessBuilder command = new ProcessBuilder(Programs.require("openssl").toString());
    command.command().addAll(List.of(arguments.split(" ", -1)));
    Finished run = Finished.run(command.directory(folder.toFile()));
    assertThat(run.exitCode()).as(run.err()).isZero();
  }
}
