package dev.ringway.testkit;

import java.nio.file.Files;

/** What a broker's protected port shows to its clients, and the one user whom it admits. */
public record Login(Authority.Issued own, String user, String password) {
  String keyAndCertificate() {
    return Unchecked.io(() -> Files.readString(own.key()) + Files.readString(own.certificate()));
  }
}
