package dev.ringway.edge.wire;

import io.netty.buffer.ByteBuf;
import io.netty.channel.ChannelHandlerContext;
import io.netty.handler.codec.http.HttpDecoderConfig;
import java.util.List;

/** One of Netty's HTTP/1.1 decoders, called directly so that its owner decides when it runs. */
public interface Parser {
  int MAX_LINE_BYTES = 16 << 10;
  int MAX_HEADER_BYTES = 64 << 10;

  /** Takes one step, which gives at most a head and the end of its empty body. */
  void parse(ChannelHandlerContext context, ByteBuf input, List<Object> messages) throws Exception;

  /** Named here in full, since system properties could loosen Netty's defaults. */
  static HttpDecoderConfig strict() {
    return new HttpDecoderConfig()
        .setMaxInitialLineLength(MAX_LINE_BYTES)
        .setMaxHeaderSize(MAX_HEADER_BYTES)
        .setMaxChunkSize(128 << 10)
        .setStrictLineParsing(true)
        .setUseRfc9112TransferEncoding(true);
  }
}
