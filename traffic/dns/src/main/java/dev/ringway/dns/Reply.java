package dev.ringway.dns;

import static dev.ringway.dns.Wire.HEADER_BYTES;

import java.util.Arrays;
import org.xbill.DNS.DClass;
import org.xbill.DNS.ExtendedFlags;
import org.xbill.DNS.Type;

/**
 * The reply to a {@link Query}, as it is put together. Owner names point into the question, so they
 * keep the client's letter case. One object serves all the replies of a thread.
 */
final class Reply {
  private static final int COPIED_FLAGS =
      Wire.OPCODE | Wire.RECURSION_DESIRED | Wire.CHECKING_DISABLED;
  private static final int POINTER_BYTES = 2;
  private static final int BARE_OPT_BYTES = 1 + Wire.RECORD_FIELDS_BYTES;
  private static final int SCOPE_IN_OPTION = 7;

  final byte[] bytes;

  private final Query query;
  private int length;

  /** Where records must end, to leave room for the OPT record. */
  private int limit;

  private int flags;
  private int scope;

  Reply(Query query, int mostBytes) {
    this.query = query;
    bytes = new byte[mostBytes];
  }

  /** Starts with the id and the question of the query that has just been read. */
  void begin(int mostBytes) {
    length = 0;
    put(query.bytes, query.start, HEADER_BYTES + query.questionBytes);
    Arrays.fill(bytes, Wire.QUESTIONS_AT, HEADER_BYTES, (byte) 0);
    count(Wire.QUESTIONS_AT, query.questionBytes == 0 ? 0 : 1);
    limit = mostBytes - (query.hasEdns ? BARE_OPT_BYTES + query.subnetOptionBytes : 0);
    flags = Wire.RESPONSE | (query.header(Wire.FLAGS_AT) & COPIED_FLAGS);
    scope = 0;
  }

  void setAuthoritative() {
    flags |= Wire.AUTHORITATIVE;
  }

  void setTruncated() {
    flags |= Wire.TRUNCATED;
  }

  boolean isTruncated() {
    return (flags & Wire.TRUNCATED) != 0;
  }

  /** Says how many bits of the client's subnet the answer depends on. */
  void setScope(int bits) {
    scope = query.subnetBits == 0 ? 0 : bits;
  }

  /** Records go whole or not at all: if they do not fit, the client is told to use TCP. */
  private boolean reserve(int size) {
    boolean fits = length + size <= limit;
    if (!fits) {
      setTruncated();
    }
    return fits;
  }

  boolean reserveAddresses(int count, int bytesOfEach) {
    return reserve(count * (POINTER_BYTES + Wire.RECORD_FIELDS_BYTES + bytesOfEach));
  }

  /** Call {@link #reserveAddresses} first. */
  void addAddress(byte[] address, int ttl) {
    put16(Wire.POINTER | HEADER_BYTES);
    put16(address.length == Integer.BYTES ? Type.A : Type.AAAA);
    put16(DClass.IN);
    put16(ttl >>> 16);
    put16(ttl);
    put16(address.length);
    put(address, 0, address.length);
    count(Wire.ANSWERS_AT, 1);
  }

  /** Additional records that do not fit are left out silently (RFC 2181, section 9). */
  void add(FixedAnswer answer) {
    if (reserve(answer.answerBytes)) {
      boolean allFit = length + answer.records.length <= limit;
      put(answer.records, 0, allFit ? answer.records.length : answer.answerBytes);
      count(Wire.ANSWERS_AT, answer.answers);
      count(Wire.ADDITIONALS_AT, allFit ? answer.additionals : 0);
    }
  }

  /** Adds the SOA record that lets a resolver remember a negative answer (RFC 2308). */
  void addAuthority(int apexNameBytes, byte[] soaWithoutOwner) {
    if (reserve(POINTER_BYTES + soaWithoutOwner.length)) {
      put16(Wire.POINTER | (HEADER_BYTES + query.nameBytes - apexNameBytes));
      put(soaWithoutOwner, 0, soaWithoutOwner.length);
      count(Wire.AUTHORITIES_AT, 1);
    }
  }

  /** Returns its length. */
  int finish(int code) {
    Wire.put16(bytes, Wire.FLAGS_AT, flags | (code & 0xf));
    if (query.hasEdns) {
      bytes[length++] = 0;
      put16(Type.OPT);
      put16(Wire.MAX_UDP_BYTES);
      // The code's upper bits, and version 0.
      put16(code >>> 4 << 8);
      put16(query.wantsDnssec ? ExtendedFlags.DO : 0);
      put16(query.subnetOptionBytes);
      if (query.subnetOptionBytes > 0) {
        int option = length;
        put(query.bytes, query.subnetOptionAt, query.subnetOptionBytes);
        bytes[option + SCOPE_IN_OPTION] = (byte) scope;
      }
      count(Wire.ADDITIONALS_AT, 1);
    }
    return length;
  }

  private void count(int section, int more) {
    Wire.put16(bytes, section, Wire.get16(bytes, section) + more);
  }

  private void put16(int value) {
    Wire.put16(bytes, length, value);
    length += 2;
  }

  private void put(byte[] source, int from, int size) {
    System.arraycopy(source, from, bytes, length, size);
    length += size;
  }
}
