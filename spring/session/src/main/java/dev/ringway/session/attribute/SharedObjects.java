package dev.ringway.session.attribute;

import java.util.IdentityHashMap;
import org.jspecify.annotations.Nullable;

/**
 * The objects that belong to the application and not to a session, such as its services. An
 * attribute stores their names, since a copy would take calls that were meant for the original.
 */
public interface SharedObjects {
  SharedObjects NONE =
      new SharedObjects() {
        @Override
        public IdentityHashMap<Object, String> names() {
          return new IdentityHashMap<>(0);
        }

        @Override
        public @Nullable Object named(String name) {
          return null;
        }
      };

  /** Returns their names, by identity. Each name must mean the same on every server. */
  IdentityHashMap<Object, String> names();

  @Nullable Object named(String name);
}
