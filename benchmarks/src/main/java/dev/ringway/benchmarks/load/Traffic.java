package dev.ringway.benchmarks.load;

import java.util.PrimitiveIterator;
import java.util.SplittableRandom;
import java.util.function.IntSupplier;
import java.util.function.ObjIntConsumer;
import java.util.stream.IntStream;

/** Chooses the requests of a run. */
public interface Traffic {
  /** Fills in the next request, or returns false if there is none for now. */
  boolean next(Request request);

  /** Hears of each item that a read did not find. */
  default void missed(int item) {}

  /** Writes each of the items once. */
  static Traffic writes(IntStream items) {
    return each(items, Request::write);
  }

  /** {@linkplain Request#offer Offers} each of the items once. */
  static Traffic offers(IntStream items) {
    return each(items, Request::offer);
  }

  private static Traffic each(IntStream items, ObjIntConsumer<Request> action) {
    PrimitiveIterator.OfInt remaining = items.iterator();
    return request -> {
      if (remaining.hasNext()) {
        action.accept(request, remaining.nextInt());
      }
      return request.count > 0;
    };
  }

  /** Reads each of the items once, as many to a request as it takes. */
  static Traffic reads(IntStream items) {
    PrimitiveIterator.OfInt remaining = items.iterator();
    return request -> {
      while (request.count < request.items.length && remaining.hasNext()) {
        request.read(remaining.nextInt());
      }
      return request.count > 0;
    };
  }

  /** Reads and writes items below the bound without end, each as likely as any other. */
  static Traffic uniform(int items, int readPercent) {
    SplittableRandom random = new SplittableRandom();
    return endless(() -> random.nextInt(items), readPercent);
  }

  /** The same by Zipf's law: the n-th item is asked for about 1/n as often as the first. */
  static Traffic skewed(int items, int readPercent) {
    SplittableRandom random = new SplittableRandom();
    return endless(() -> (int) Math.pow(items + 1, random.nextDouble()) - 1, readPercent);
  }

  private static Traffic endless(IntSupplier items, int readPercent) {
    SplittableRandom random = new SplittableRandom();
    return request -> {
      if (random.nextInt(100) >= readPercent) {
        request.write(items.getAsInt());
      } else {
        while (request.count < request.items.length) {
          request.read(items.getAsInt());
        }
      }
      return true;
    };
  }
}
