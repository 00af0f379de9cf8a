package dev.ringway.edge.http;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import io.netty.buffer.ByteBuf;
import io.netty.buffer.ByteBufUtil;
import io.netty.handler.codec.http.DefaultHttpHeadersFactory;
import io.netty.handler.codec.http.HttpHeaders;
import io.netty.handler.codec.http.HttpHeadersFactory;
import io.netty.handler.codec.http.HttpResponseStatus;
import io.netty.util.AsciiString;
import java.util.Iterator;
import java.util.Map;

/** Writes heads as HTTP/1.1 has them, and reads back only what it wrote: it checks nothing. */
public final class Heads {
  private static final String VERSION = "HTTP/1.1 ";
  private static final int CRLF = '\r' << 8 | '\n';
  private static final int COLON_SPACE = ':' << 8 | ' ';
  private static final HttpHeadersFactory UNCHECKED =
      DefaultHttpHeadersFactory.headersFactory().withValidation(false);

  private Heads() {}

  public static void writeStatus(ByteBuf out, HttpResponseStatus status) {
    ByteBufUtil.writeAscii(out, VERSION);
    ByteBufUtil.writeAscii(out, status.codeAsText());
    out.writeByte(' ');
    ByteBufUtil.writeAscii(out, status.reasonPhrase());
    endLine(out);
  }

  /** Without the empty line, so that more can follow. */
  public static void writeHeaders(ByteBuf out, HttpHeaders headers) {
    Iterator<Map.Entry<CharSequence, CharSequence>> all = headers.iteratorCharSequence();
    while (all.hasNext()) {
      Map.Entry<CharSequence, CharSequence> header = all.next();
      writeHeader(out, header.getKey(), header.getValue());
    }
  }

  public static void writeHeader(ByteBuf out, CharSequence name, CharSequence value) {
    ByteBufUtil.writeAscii(out, name);
    out.writeShort(COLON_SPACE);
    ByteBufUtil.writeAscii(out, value);
    endLine(out);
  }

  public static void endLine(ByteBuf out) {
    out.writeShort(CRLF);
  }

  /** The status code of the head at the reader index, which stays where it is. */
  public static int peekCode(ByteBuf head) {
    int code = 0;
    for (int digit = 0; digit < 3; digit++) {
      code = code * 10 + head.getByte(head.readerIndex() + VERSION.length() + digit) - '0';
    }
    return code;
  }

  public static HttpResponseStatus readStatus(ByteBuf head) {
    int code = peekCode(head);
    head.skipBytes(VERSION.length() + "200 ".length());
    return HttpResponseStatus.valueOf(code, readRestOfLine(head));
  }

  /** Reads up to the empty line or the buffer's end. */
  public static HttpHeaders readHeaders(ByteBuf head) {
    HttpHeaders headers = UNCHECKED.newHeaders();
    while (head.isReadable() && head.getByte(head.readerIndex()) != '\r') {
      byte[] name = new byte[head.bytesBefore((byte) ':')];
      head.readBytes(name).skipBytes(2);
      headers.add(new AsciiString(name, false), readRestOfLine(head));
    }
    return headers;
  }

  private static String readRestOfLine(ByteBuf head) {
    String text = head.readCharSequence(head.bytesBefore((byte) '\r'), ISO_8859_1).toString();
    head.skipBytes(2);
    return text;
  }
}
