package dev.ringway.protocol;

/** Something to send to a server, which answers it with exactly one reply. */
public interface Message {
  void writeTo(Output out);
}
