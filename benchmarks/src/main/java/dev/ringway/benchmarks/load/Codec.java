package dev.ringway.benchmarks.load;

import java.io.IOException;
import java.nio.channels.ByteChannel;

/** Writes requests in one protocol and checks their replies. */
interface Codec {
  /** A protocol's way to store one item. */
  interface Write {
    void put(Output out, int item);

    /** Consumes the reply, or returns false if it has yet to arrive. */
    boolean takeReply(Input in);
  }

  /** Makes a new connection ready for requests. The channel blocks. */
  default void greet(ByteChannel channel) throws IOException {}

  Write write();

  void putRead(Output out, Request request);

  /** Consumes what has arrived of the reply to a read, and returns whether that completes it. */
  boolean takeRead(Input in, Request request, Misses misses);
}
