package dev.ringway.dns;

import static dev.ringway.dns.Wire.HEADER_BYTES;
import static dev.ringway.dns.Wire.OPTION_FIELDS_BYTES;
import static dev.ringway.dns.Wire.RECORD_FIELDS_BYTES;
import static dev.ringway.dns.Wire.get16;

import org.xbill.DNS.Address;
import org.xbill.DNS.EDNSOption;
import org.xbill.DNS.ExtendedFlags;
import org.xbill.DNS.Rcode;
import org.xbill.DNS.Type;

/** A query, read where it lies. One object serves all the queries of a thread. */
final class Query {
  private static final int MAX_LABEL_BYTES = 63;
  private static final int TYPE_AND_CLASS_BYTES = 4;
  private static final int MALFORMED = -1;

  /** As on the wire, but in lower case. */
  final byte[] name = new byte[Wire.MAX_NAME_BYTES];

  final Ip subnet = new Ip();

  byte[] bytes = {};
  int start;
  int nameBytes;

  /** 0 if it has no question that can be read. */
  int questionBytes;

  int type;
  int recordClass;
  boolean hasEdns;
  boolean wantsDnssec;
  int udpBytes;

  /** Where the client subnet option is, and its whole size; that is 0 if there is none. */
  int subnetOptionAt;

  int subnetOptionBytes;

  /** How many bits of {@link #subnet} were sent. */
  int subnetBits;

  private int end;
  private int ednsError;

  /** Whether it gets any reply. Answering a response could start a loop between two servers. */
  static boolean isQuery(byte[] bytes, int from, int to) {
    return to - from >= HEADER_BYTES && (get16(bytes, from + Wire.FLAGS_AT) & Wire.RESPONSE) == 0;
  }

  /** Reads a message that {@link #isQuery}. Returns the code of its error, or NOERROR. */
  int read(byte[] message, int from, int to) {
    bytes = message;
    start = from;
    end = to;
    questionBytes = 0;
    hasEdns = false;
    udpBytes = Wire.CLASSIC_UDP_BYTES;
    subnetOptionBytes = 0;
    subnetBits = 0;
    ednsError = Rcode.NOERROR;
    boolean isWhole = readSections() == end;
    if ((header(Wire.FLAGS_AT) & Wire.OPCODE) != 0) {
      return Rcode.NOTIMP;
    } else if (!isWhole) {
      return Rcode.FORMERR;
    }
    return ednsError == Rcode.NOERROR && questionBytes == 0 ? Rcode.FORMERR : ednsError;
  }

  int header(int field) {
    return get16(bytes, start + field);
  }

  /** Like the other readers, returns where it has stopped, or {@link #MALFORMED}. */
  private int readSections() {
    int questions = header(Wire.QUESTIONS_AT);
    int at = start + HEADER_BYTES;
    if (questions > 0) {
      at = questions == 1 ? readQuestion(at) : MALFORMED;
    }
    int additionals = header(Wire.ADDITIONALS_AT);
    int records = header(Wire.ANSWERS_AT) + header(Wire.AUTHORITIES_AT) + additionals;
    for (int left = records; left > 0 && at != MALFORMED; left--) {
      at = readRecord(at, left <= additionals);
    }
    return at;
  }

  /** The first name of a message has nothing to point to, so a pointer in it is an error. */
  private int readQuestion(int from) {
    int room = Math.min(end - from - TYPE_AND_CLASS_BYTES, name.length);
    int length = 0;
    while (length < room && bytes[from + length] != 0) {
      int label = bytes[from + length] & 0xff;
      if (label > MAX_LABEL_BYTES) {
        return MALFORMED;
      }
      length += 1 + label;
    }
    if (length >= room) {
      return MALFORMED;
    }
    nameBytes = length + 1;
    // No label's length is as large as a capital letter.
    for (int i = 0; i < nameBytes; i++) {
      byte letter = bytes[from + i];
      name[i] = letter >= 'A' && letter <= 'Z' ? (byte) (letter | 0x20) : letter;
    }
    type = get16(bytes, from + nameBytes);
    recordClass = get16(bytes, from + nameBytes + 2);
    questionBytes = nameBytes + TYPE_AND_CLASS_BYTES;
    return from + questionBytes;
  }

  private int readRecord(int from, boolean isAdditional) {
    int fields = skipName(from);
    int data = fields + RECORD_FIELDS_BYTES;
    if (fields == MALFORMED || data > end) {
      return MALFORMED;
    }
    int next = data + get16(bytes, data - 2);
    if (get16(bytes, fields) != Type.OPT) {
      return next > end ? MALFORMED : next;
    }
    boolean isInPlace = isAdditional && !hasEdns && fields == from + 1;
    hasEdns = true;
    udpBytes =
        Math.max(Wire.CLASSIC_UDP_BYTES, Math.min(get16(bytes, fields + 2), Wire.MAX_UDP_BYTES));
    wantsDnssec = (get16(bytes, fields + 6) & ExtendedFlags.DO) != 0;
    if (!isInPlace || next > end) {
      return MALFORMED;
    }
    int version = bytes[fields + 5];
    ednsError = version != 0 ? Rcode.BADVERS : readOptions(data, next);
    return next;
  }

  private int skipName(int from) {
    int at = from;
    while (at < end && bytes[at] != 0) {
      int label = bytes[at] & 0xff;
      if (label > MAX_LABEL_BYTES) {
        return label << 8 >= Wire.POINTER ? at + 2 : MALFORMED;
      }
      at += 1 + label;
    }
    return at + 1;
  }

  /** Returns the code of their error, or NOERROR. */
  private int readOptions(int from, int to) {
    int at = from;
    while (to - at >= OPTION_FIELDS_BYTES) {
      int next = at + OPTION_FIELDS_BYTES + get16(bytes, at + 2);
      boolean isSubnet = get16(bytes, at) == EDNSOption.Code.CLIENT_SUBNET;
      if (next > to || (isSubnet && !readSubnet(at, next))) {
        return Rcode.FORMERR;
      }
      at = next;
    }
    return at == to ? Rcode.NOERROR : Rcode.FORMERR;
  }

  /** Returns whether it is the only one, and as RFC 7871, section 6, prescribes. */
  private boolean readSubnet(int option, int to) {
    int data = option + OPTION_FIELDS_BYTES;
    int address = data + OPTION_FIELDS_BYTES;
    if (subnetOptionBytes > 0 || address > to) {
      return false;
    }
    int family = get16(bytes, data);
    int bits = bytes[data + 2] & 0xff;
    int scope = bytes[data + 3];
    // Some clients send family 0 to say that they give no address.
    int mostBits = family == Address.IPv4 ? 32 : family == Address.IPv6 ? 128 : 0;
    if (family > Address.IPv6 || bits > mostBits || scope != 0 || to - address != (bits + 7) / 8) {
      return false;
    }
    int paddingMask = (1 << (-bits & 7)) - 1;
    if ((bytes[to - 1] & paddingMask) != 0) {
      return false;
    }
    subnet.set(family == Address.IPv6, bytes, address, to - address);
    subnetBits = bits;
    subnetOptionAt = option;
    subnetOptionBytes = to - option;
    return true;
  }
}
