package dev.ringway.ring;

import java.util.Collections;
import java.util.List;

/** Each server stands in a row once for each unit of its weight; a hash counts along the row. */
final class Modulo implements Layout {
  private final int[] row;

  Modulo(List<Server> servers, List<Server> rowOrder) {
    Layout.requireRoomFor(servers, 1);
    row =
        rowOrder.stream()
            .flatMap(
                server -> Collections.nCopies(server.weight(), servers.indexOf(server)).stream())
            .mapToInt(Integer::intValue)
            .toArray();
  }

  @Override
  public int ownerOf(int hash) {
    return row[Integer.remainderUnsigned(hash, row.length)];
  }
}
