package dev.ringway.session.shop;

import java.math.BigDecimal;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.List;

/** Neither it nor its lines are {@code Serializable}. */
public final class Cart {
  public record Line(String item, BigDecimal price, LocalDate added) {}

  private final List<Line> lines = new ArrayList<>();

  public Cart add(String item) {
    lines.add(new Line(item, new BigDecimal("1.50"), LocalDate.of(2027, 1, 4)));
    return this;
  }

  @Override
  public String toString() {
    return lines.stream().map(Line::item).toList().toString();
  }
}
