package dev.ringway.protocol;

import static java.nio.charset.StandardCharsets.US_ASCII;

/** Writes the values that RESP2 and RESP3 frame differently. {@link Resp} writes the rest. */
public enum RespVersion {
  RESP2(2),
  RESP3(3);

  private static final byte[] NULL = "_\r\n".getBytes(US_ASCII);

  private final int number;

  RespVersion(int number) {
    this.number = number;
  }

  /** As HELLO names it. */
  public int number() {
    return number;
  }

  public void nil(Output out) {
    if (this == RESP2) {
      Resp.nil(out);
    } else {
      out.write(NULL);
    }
  }

  public void nilArray(Output out) {
    out.writeLine(this == RESP2 ? "*-1" : "_");
  }

  /** Writes the head of a map; each key and its value follow. */
  public void map(Output out, int pairs) {
    head(out, '%', this == RESP2 ? 2 * pairs : pairs);
  }

  /** Writes the head of a set; its members follow. */
  public void set(Output out, int members) {
    head(out, '~', members);
  }

  /** Writes text that is meant to be shown as it is. */
  public void verbatim(Output out, String text) {
    int start = out.size();
    Resp.bulk(out, this == RESP2 ? text : "txt:" + text);
    retype(out, start, '=');
  }

  private void head(Output out, char type, int count) {
    int start = out.size();
    Resp.array(out, count);
    retype(out, start, type);
  }

  private void retype(Output out, int start, char type) {
    if (this == RESP3) {
      out.bytes()[start] = (byte) type;
    }
  }
}
