package dev.ringway.fuzz;

import java.util.List;

/** The parsers of {@code cache/protocol}, with no server behind them. */
final class ProtocolChecks {
  static final List<Check> ALL =
      List.of(
          new Check("memcached requests", RequestChecks::memcached),
          new Check("RESP requests", RequestChecks::resp),
          new Check("memcached replies", ReplyChecks::memcached),
          new Check("RESP replies", ReplyChecks::resp),
          new Check("numbers", NumberChecks::decimals));

  private ProtocolChecks() {}
}
