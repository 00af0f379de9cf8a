package dev.ringway.store;

/**
 * An item's database and type as one field, with the upper bits of a version that was chosen for
 * it. An ordinary string in database 0 has kind 0, and no field. From the lowest bit up:
 *
 * <pre>
 * database 4 | type 4 | upper version 24
 * </pre>
 */
final class Kind {
  private static final int PART_BITS = 4;
  private static final int PART = (1 << PART_BITS) - 1;
  private static final int VERSION_SHIFT = 2 * PART_BITS;
  private static final ValueType[] TYPES = ValueType.values();

  private Kind() {}

  @SuppressWarnings("EnumOrdinal") // It never leaves this process.
  static int of(int database, ValueType type) {
    return database | type.ordinal() << PART_BITS;
  }

  static int withVersion(int kind, long version) {
    int upperBits = (int) (version >>> Header.VERSION_BITS);
    return of(database(kind), type(kind)) | upperBits << VERSION_SHIFT;
  }

  static int database(int kind) {
    return kind & PART;
  }

  static ValueType type(int kind) {
    return TYPES[kind >>> PART_BITS & PART];
  }

  static long upperVersion(int kind) {
    return (long) (kind >>> VERSION_SHIFT) << Header.VERSION_BITS;
  }
}
