package dev.ringway.store;

/** An item's database and type as one field. A string in database 0 has kind 0, and no field. */
final class Kind {
  private static final int DATABASE_BITS = 8;
  private static final ValueType[] TYPES = ValueType.values();

  private Kind() {}

  @SuppressWarnings("EnumOrdinal") // It never leaves this process.
  static int of(int database, ValueType type) {
    return database | type.ordinal() << DATABASE_BITS;
  }

  static int database(int kind) {
    return kind & ((1 << DATABASE_BITS) - 1);
  }

  static ValueType type(int kind) {
    return TYPES[kind >>> DATABASE_BITS];
  }
}
