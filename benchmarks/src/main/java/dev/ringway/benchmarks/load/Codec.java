package dev.ringway.benchmarks.load;

/** Writes requests in one protocol and checks their replies. */
interface Codec {
  WriteTemplate write();

  void putRead(Output out, Request request);

  /** Consumes what has arrived of the reply to a read, and returns whether that completes it. */
  boolean takeRead(Input in, Request request, Misses misses);
}
