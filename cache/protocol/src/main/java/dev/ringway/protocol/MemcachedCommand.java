package dev.ringway.protocol;

import static dev.ringway.protocol.Routing.EVERY_ALL_OK;
import static dev.ringway.protocol.Routing.LOCAL;
import static dev.ringway.protocol.Routing.NOT_ROUTED;
import static dev.ringway.protocol.Routing.ONE_SERVER;
import static dev.ringway.protocol.Routing.SPLIT_VALUES;

import java.util.Locale;
import org.jspecify.annotations.Nullable;

/** The commands of memcached's text protocol. A binary request stands for one of them. */
public enum MemcachedCommand {
  GET(Form.KEYS, SPLIT_VALUES),
  GETS(Form.KEYS, SPLIT_VALUES),
  GAT(Form.EXPIRY_KEYS, SPLIT_VALUES),
  GATS(Form.EXPIRY_KEYS, SPLIT_VALUES),
  SET(Form.ITEM, ONE_SERVER),
  ADD(Form.ITEM, ONE_SERVER),
  REPLACE(Form.ITEM, ONE_SERVER),
  APPEND(Form.ITEM, ONE_SERVER),
  PREPEND(Form.ITEM, ONE_SERVER),
  CAS(Form.ITEM_TOKEN, ONE_SERVER),
  DELETE(Form.KEY, ONE_SERVER),
  INCR(Form.KEY_AMOUNT, ONE_SERVER),
  DECR(Form.KEY_AMOUNT, ONE_SERVER),
  TOUCH(Form.KEY_EXPIRY, ONE_SERVER),
  FLUSH_ALL(Form.DELAY, EVERY_ALL_OK),
  MG(Form.META, ONE_SERVER),
  MS(Form.META_ITEM, ONE_SERVER),
  MD(Form.META, ONE_SERVER),
  MA(Form.META, ONE_SERVER),
  ME(Form.META, ONE_SERVER),
  MN(Form.ANYTHING, LOCAL),
  LRU_CRAWLER(Form.ANYTHING, NOT_ROUTED),
  VERBOSITY(Form.LEVEL, LOCAL),
  DEADLINE(Form.TIME, LOCAL),
  STATS(Form.ANYTHING, LOCAL),
  VERSION(Form.ANYTHING, LOCAL),
  QUIT(Form.ANYTHING, LOCAL);

  /** The arguments after a command's name, not counting {@code noreply}. */
  enum Form {
    KEYS("KEY...", 1, Request.MAX_ARGUMENTS, false),
    EXPIRY_KEYS("EXPIRY KEY...", 2, Request.MAX_ARGUMENTS, false),
    ITEM("KEY FLAGS EXPIRY BYTES", 4, 4, true),
    ITEM_TOKEN("KEY FLAGS EXPIRY BYTES TOKEN", 5, 5, true),
    KEY("KEY", 1, 2, true),
    KEY_AMOUNT("KEY AMOUNT", 2, 2, true),
    KEY_EXPIRY("KEY EXPIRY", 2, 2, true),
    META("KEY [FLAG...]", 1, Request.MAX_ARGUMENTS, false),
    META_ITEM("KEY BYTES [FLAG...]", 1, Request.MAX_ARGUMENTS, false),
    DELAY("[DELAY]", 0, 1, true),
    LEVEL("LEVEL", 1, 1, true),
    TIME("MILLISECONDS", 1, 1, false),
    ANYTHING("", 0, Request.MAX_ARGUMENTS, false);

    final String usage;
    final int least;
    final int most;
    final boolean takesNoreply;

    Form(String usage, int least, int most, boolean takesNoreply) {
      this.usage = usage;
      this.least = least;
      this.most = most;
      this.takesNoreply = takesNoreply;
    }
  }

  private static final NameTable<MemcachedCommand> NAMES =
      new NameTable<>(values(), /* ignoreCase= */ false);

  final Form form;
  final Routing routing;
  private final boolean mayHaveTokens;

  MemcachedCommand(Form form, Routing routing) {
    this.form = form;
    this.routing = routing;
    mayHaveTokens = form == Form.ITEM_TOKEN || isMeta();
  }

  static @Nullable MemcachedCommand named(byte[] bytes, int offset, int length) {
    return NAMES.find(bytes, offset, length);
  }

  /** Whether it is {@code cas} or a meta command. */
  public boolean mayHaveTokens() {
    return mayHaveTokens;
  }

  boolean isMeta() {
    return form == Form.META || form == Form.META_ITEM;
  }

  boolean hasValue() {
    return form == Form.ITEM || form == Form.ITEM_TOKEN || form == Form.META_ITEM;
  }

  /** The argument that gives the length of the value, if it has one. */
  int lengthArgument() {
    return form == Form.META_ITEM ? 2 : 4;
  }

  String usage() {
    return name().toLowerCase(Locale.ROOT)
        + " "
        + form.usage
        + (form.takesNoreply ? " [noreply]" : "");
  }
}
