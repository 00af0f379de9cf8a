package dev.ringway.app.input;

import java.util.function.Function;
import picocli.CommandLine.ITypeConverter;
import picocli.CommandLine.TypeConversionException;

/** Reads a flag with a parser that throws {@link IllegalArgumentException}. */
public abstract class FlagParser<T> implements ITypeConverter<T> {
  private final Function<String, T> parser;

  protected FlagParser(Function<String, T> parser) {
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
