package dev.ringway.app;

import dev.ringway.app.input.Parse;
import dev.ringway.store.Eviction;
import dev.ringway.transport.EventLoops;
import java.util.function.Function;
import picocli.CommandLine.ITypeConverter;
import picocli.CommandLine.Option;
import picocli.CommandLine.TypeConversionException;

/** Lets flags be read by the same parsers as files. */
final class Flags {
  private Flags() {}

  /** The {@code --threads} flag of every command that serves. */
  static final class Threads {
    private static final int MOST_BY_DEFAULT = 4;

    @Option(
        names = "--threads",
        paramLabel = "N",
        converter = ThreadCount.class,
        description = "Threads that serve requests (default: one for each core, up to 4).")
    int count = Math.min(Runtime.getRuntime().availableProcessors(), MOST_BY_DEFAULT);
  }

  static final class ThreadCount extends Parser<Integer> {
    ThreadCount() {
      super(text -> Parse.number(text, 1, EventLoops.MAX_THREADS));
    }
  }

  static final class Port extends Parser<Integer> {
    Port() {
      super(Parse::port);
    }
  }

  static final class Size extends Parser<Long> {
    Size() {
      super(Parse::size);
    }
  }

  static final class SmallSize extends Parser<Integer> {
    SmallSize() {
      super(Parse::smallSize);
    }
  }

  static final class EvictionName extends Parser<Eviction> {
    EvictionName() {
      super(text -> Parse.choice(text, Eviction.class));
    }
  }

  private abstract static class Parser<T> implements ITypeConverter<T> {
    private final Function<String, T> parser;

    Parser(Function<String, T> parser) {
      this.parser = parser;
    }

    @Override
    public T convert(String text) {
      try {
        return parser.apply(text);
      } catch (IllegalArgumentException e) {
        throw new TypeConversionException(e.getMessage());
      }
    }
  }
}
