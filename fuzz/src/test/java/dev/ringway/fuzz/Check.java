package dev.ringway.fuzz;

import java.util.List;

/**
 * One parser, and what must hold for whatever it is given.
 *
 * @param name heads its section in the target's file of seeds
 * @param written seeds that the format's own writer made, beside those in the file
 */
public record Check(String name, Oracle oracle, List<byte[]> written) {
  /** Throws if the parser has mishandled the input. */
  public interface Oracle {
    void verify(byte[] input) throws Exception;
  }

  public Check(String name, Oracle oracle, byte[]... written) {
    this(name, oracle, List.of(written));
  }
}
