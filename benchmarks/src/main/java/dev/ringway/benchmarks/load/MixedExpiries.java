package dev.ringway.benchmarks.load;

import java.io.IOException;
import java.nio.channels.ByteChannel;
import java.util.List;

/** Codecs that differ only in the expiry that they write. An item's number picks one. */
record MixedExpiries(List<Codec> codecs) implements Codec, Codec.Write {
  @Override
  public void greet(ByteChannel channel) throws IOException {
    codecs.get(0).greet(channel);
  }

  @Override
  public Write write() {
    return this;
  }

  @Override
  public void put(Output out, int item) {
    codecs.get(item % codecs.size()).write().put(out, item);
  }

  @Override
  public boolean takeReply(Input in) {
    return codecs.get(0).write().takeReply(in);
  }

  @Override
  public void putRead(Output out, Request request) {
    codecs.get(0).putRead(out, request);
  }

  @Override
  public boolean takeRead(Input in, Request request, Misses misses) {
    return codecs.get(0).takeRead(in, request, misses);
  }
}
