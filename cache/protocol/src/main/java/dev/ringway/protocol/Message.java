package dev.ringway.protocol;

/** One whole request or reply that can be written out. A request gets exactly one reply. */
public interface Message {
  void writeTo(Output out);
}
