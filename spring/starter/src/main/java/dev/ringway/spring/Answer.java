package dev.ringway.spring;

import org.jspecify.annotations.Nullable;
import org.springframework.cache.Cache.ValueWrapper;
import org.springframework.cache.support.SimpleValueWrapper;

/** What a {@link Search} ends in. */
sealed interface Answer permits Answer.Hit, Ticket {
  record Hit(@Nullable Object value) implements Answer {
    ValueWrapper wrapped() {
      return new SimpleValueWrapper(value);
    }
  }
}
