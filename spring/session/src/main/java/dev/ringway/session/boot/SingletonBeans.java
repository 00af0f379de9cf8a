package dev.ringway.session.boot;

import dev.ringway.session.attribute.SharedObjects;
import java.util.IdentityHashMap;
import org.jspecify.annotations.Nullable;
import org.springframework.beans.BeansException;
import org.springframework.beans.factory.config.ConfigurableBeanFactory;
import org.springframework.util.ClassUtils;

/** What Spring may have injected into an attribute, such as into a bean of the session's scope. */
final class SingletonBeans implements SharedObjects {
  private final ConfigurableBeanFactory beans;
  private volatile Listing listing = new Listing(0, new IdentityHashMap<>());

  /** Lazy beans appear after the start, so it holds only for so many singletons. */
  private record Listing(int singletons, IdentityHashMap<Object, String> names) {}

  SingletonBeans(ConfigurableBeanFactory beans) {
    this.beans = beans;
  }

  @Override
  public IdentityHashMap<Object, String> names() {
    Listing known = listing;
    int singletons = beans.getSingletonCount();
    if (known.singletons() != singletons) {
      known = new Listing(singletons, list());
      listing = known;
    }
    return known.names();
  }

  /** A bean that is a plain value, such as a string, may be the same object as any equal one. */
  private IdentityHashMap<Object, String> list() {
    var names = new IdentityHashMap<Object, String>();
    for (String name : beans.getSingletonNames()) {
      Object bean = named(name);
      if (bean != null && !ClassUtils.isSimpleValueType(bean.getClass())) {
        names.putIfAbsent(bean, name);
      }
    }
    return names;
  }

  @Override
  public @Nullable Object named(String name) {
    try {
      return beans.isSingleton(name) ? beans.getBean(name) : null;
    } catch (BeansException unavailable) {
      return null;
    }
  }
}
