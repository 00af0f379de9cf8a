package dev.ringway.protocol;

/** How a meta command ended: the first word of its reply, where VA is an HD with a value. */
public enum MetaCode {
  /** Done. */
  HD,
  /** A read found nothing. */
  EN,
  /** A write found nothing. */
  NF,
  /** The mode did not let it store. */
  NS,
  /** The CAS token did not match. */
  EX;

  /** Whether the flag {@code q} silences this reply to the command. */
  public boolean isUsualFor(MemcachedCommand command) {
    return this == (command == MemcachedCommand.MG ? EN : HD);
  }

  public void writeTo(Output out) {
    out.write(name().charAt(0));
    out.write(name().charAt(1));
  }

  /** For a reply that is no error. */
  static MetaCode of(Reply reply) {
    byte second = reply.bytes()[reply.start() + 1];
    return switch (reply.bytes()[reply.start()]) {
      case 'E' -> second == 'N' ? EN : EX;
      case 'N' -> second == 'F' ? NF : NS;
      default -> HD;
    };
  }
}
