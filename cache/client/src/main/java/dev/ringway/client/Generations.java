package dev.ringway.client;

import dev.ringway.pool.Lane;
import dev.ringway.ring.change.View;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/**
 * What lets a whole cache be invalidated at once, with no server that all its keys depend on.
 *
 * <p>A cache has {@link #COUNT} generation keys, which the ring spreads like any others. Each holds
 * a random token, made when it is first needed. An entry is stamped with one of them, and counts
 * only while that key holds that token. So deleting the generation keys kills every entry, and a
 * key that is evicted, flushed or failed over can only cause misses: its token never comes back.
 *
 * <p>An entry takes the first generation on its own server, its <i>home</i>. One request then reads
 * both, and a server that fails takes only its own entries with it.
 *
 * <p>But for {@link #key}, confined to the I/O thread.
 */
final class Generations {
  static final int COUNT = 256;

  private final byte[][] keys = new byte[COUNT][];
  private final long[] lastTokens = new long[COUNT];
  private final @Nullable Check[] checks = new Check[COUNT];
  private int[] homeOfSlot = {};
  private @Nullable View view;
  private boolean wasDrained;
  private long clearings;

  Generations(ServerKeys names) {
    Arrays.setAll(keys, names::ofGeneration);
  }

  byte[] key(int index) {
    return keys[index];
  }

  /** Returns the generation for new entries in this slot. */
  int homeOf(Dispatcher dispatcher, int slot) {
    Lane lane = dispatcher.lane();
    if (lane.view() != view || (!wasDrained && lane.isDrained())) {
      view = lane.view();
      wasDrained = lane.isDrained();
      homeOfSlot = new int[lane.slots()];
      // In a very large ring, some servers hold no generation and borrow one.
      Arrays.setAll(homeOfSlot, each -> each % COUNT);
      for (int index = COUNT - 1; index >= 0; index--) {
        homeOfSlot[dispatcher.slotOf(keys[index])] = index;
      }
    }
    return homeOfSlot[slot];
  }

  /** Returns the token last seen, which may be dead by now, or 0. */
  long lastToken(int index) {
    return lastTokens[index];
  }

  void saw(int index, long token) {
    lastTokens[index] = token;
  }

  /** Returns a read of the generation that was sent after every call of this round had begun. */
  Check check(Dispatcher dispatcher, int index) {
    Check check = checks[index];
    return check != null && check.round == dispatcher.round()
        ? check
        : begin(dispatcher, index, /* creates= */ false);
  }

  /** Like {@link #check}, but gives the generation a token if it has none. */
  Check establish(Dispatcher dispatcher, int index) {
    Check check = checks[index];
    return check != null && check.round == dispatcher.round() && check.creates()
        ? check
        : begin(dispatcher, index, /* creates= */ true);
  }

  private Check begin(Dispatcher dispatcher, int index, boolean creates) {
    Check check = new Check(this, index, dispatcher.round(), creates);
    checks[index] = check;
    dispatcher.start(check);
    return check;
  }

  /** Returns the steps that invalidate the whole cache. Any thread may call it. */
  Step[] clearing() {
    Step[] steps = new Step[COUNT];
    Arrays.setAll(
        steps,
        index ->
            new Delete(keys[index]) {
              @Override
              void send(Dispatcher dispatcher, int slot) {
                clearings++;
                super.send(dispatcher, slot);
              }
            });
    return steps;
  }

  /** Grows whenever this client invalidates the whole cache. */
  long clearings() {
    return clearings;
  }
}
