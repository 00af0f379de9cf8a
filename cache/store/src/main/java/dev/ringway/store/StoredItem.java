package dev.ringway.store;

import java.util.List;
import java.util.function.Consumer;

/** The item that {@link Store#forEach} is at. It is lent for one call. */
public final class StoredItem {
  private final Items items;
  private final Item item;
  private boolean isEstablished;

  StoredItem(Items items) {
    this.items = items;
    item = items.newView();
  }

  /** Visits the live items of each log, oldest first, which is also their order in memory. */
  void visitAll(long now, Consumer<StoredItem> visitor) {
    for (Log log : List.of(items.pinned, items.main, items.probation)) {
      isEstablished = log == items.main;
      for (int segment = log.oldestSegment(); segment != Pages.NONE; segment = log.after(segment)) {
        visitSegment(segment, now, visitor);
      }
    }
  }

  private void visitSegment(int segment, long now, Consumer<StoredItem> visitor) {
    int address = items.segments.front(segment);
    for (int left = items.segments.span(segment); left > 0; ) {
      item.load(address);
      left -= item.recordBytes();
      address = items.pages.advance(address, item.recordBytes());
      if (!item.isDead() && !item.isExpiredAt(now)) {
        visitor.accept(this);
      }
    }
  }

  public int database() {
    return item.database();
  }

  public ValueType type() {
    return Kind.type(item.kind());
  }

  public int keyLength() {
    return item.keyLength();
  }

  public int valueLength() {
    return item.valueLength();
  }

  public int flags() {
    return item.flags();
  }

  public long expiresAt() {
    return item.expiresAt();
  }

  public int marks() {
    return item.marks();
  }

  public long version() {
    return item.version();
  }

  /** Whether no put could have given it its version, so that it came from a caller. */
  public boolean hasChosenVersion() {
    return version() >>> Header.VERSION_BITS != 0;
  }

  /**
   * What the eviction policy knows of it, for {@link Cursor#restore}: its uses in bits 0 to 2,
   * whether it was read in bit 3, and whether it is past probation in bit 4.
   */
  public int standing() {
    return Standing.of(item, isEstablished);
  }

  public void copyKey(byte[] target, int offset) {
    item.copyKey(target, offset);
  }

  public void copyValue(byte[] target, int offset) {
    item.copyValue(target, offset);
  }
}
