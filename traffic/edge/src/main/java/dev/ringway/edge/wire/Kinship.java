package dev.ringway.edge.wire;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.netty.handler.codec.http.HttpHeaders;
import java.security.MessageDigest;
import java.util.HexFormat;

/** How an edge shows a parent that it is one of the layers, so that its word on a client counts. */
public final class Kinship {
  public static final String HEADER = "ringway-child";

  private final String proof;

  /** The secret is the one that all layers share. */
  public Kinship(String secret) {
    proof = HexFormat.of().formatHex(secret.getBytes(UTF_8));
  }

  public void show(HttpHeaders headers) {
    headers.set(HEADER, proof);
  }

  public boolean isShownIn(HttpHeaders headers) {
    String shown = headers.get(HEADER);
    return shown != null && MessageDigest.isEqual(shown.getBytes(UTF_8), proof.getBytes(UTF_8));
  }
}
