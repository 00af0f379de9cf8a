package dev.ringway.spring;

import static java.util.Objects.requireNonNull;

import java.lang.reflect.Method;
import java.lang.reflect.Type;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionStage;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import org.springframework.aop.framework.AopProxyUtils;
import org.springframework.beans.factory.config.BeanPostProcessor;
import org.springframework.beans.factory.config.ConfigurableListableBeanFactory;
import org.springframework.cache.Cache;
import org.springframework.cache.interceptor.CacheInterceptor;
import org.springframework.cache.interceptor.CacheOperation;
import org.springframework.cache.interceptor.CacheOperationInvocationContext;
import org.springframework.cache.interceptor.CacheOperationInvoker;
import org.springframework.cache.interceptor.CacheResolver;
import org.springframework.cache.interceptor.CacheableOperation;
import org.springframework.core.GenericTypeResolver;
import org.springframework.core.MethodClassKey;
import org.springframework.core.PriorityOrdered;
import org.springframework.core.ReactiveAdapterRegistry;
import org.springframework.core.ResolvableType;

/**
 * Spring's interceptor, which also tells Ringway's caches a method's type and when it has ended.
 */
final class RingwayCacheInterceptor extends CacheInterceptor {
  private final Map<MethodClassKey, Type> valueTypes = new ConcurrentHashMap<>();

  /** Puts one in the place of the interceptor that {@code @EnableCaching} makes. */
  static final class Installer implements BeanPostProcessor, PriorityOrdered {
    private final ConfigurableListableBeanFactory beans;

    Installer(ConfigurableListableBeanFactory beans) {
      this.beans = beans;
    }

    @Override
    public int getOrder() {
      return HIGHEST_PRECEDENCE;
    }

    @Override
    public Object postProcessBeforeInitialization(Object bean, String name) {
      if (bean.getClass() != CacheInterceptor.class) {
        return bean;
      }
      CacheInterceptor plain = (CacheInterceptor) bean;
      CacheInterceptor ours = new RingwayCacheInterceptor();
      ours.configure(plain::getErrorHandler, plain::getKeyGenerator, plain::getCacheResolver, null);
      ours.setCacheOperationSource(plain.getCacheOperationSource());
      ours.setBeanFactory(beans);
      return ours;
    }
  }

  @Override
  protected @Nullable Object execute(
      CacheOperationInvoker invoker, Object target, Method method, @Nullable Object[] args) {
    Invocation outer = Invocation.current();
    Class<?> returned = method.getReturnType();
    Function<Invocation, @Nullable Object> call =
        invocation ->
            invocation.asCurrent(
                () ->
                    super.execute(
                        () -> invocation.runMethod(invoker::invoke), target, method, args));
    if (returned.getName().startsWith("reactor.core.publisher.")
        && ReactorCalls.handles(returned)) {
      return ReactorCalls.run(returned, reads(method, target), outer, call);
    }
    Invocation invocation = new Invocation(outer, returned == CompletableFuture.class);
    Object result;
    try {
      result = call.apply(invocation);
    } catch (RuntimeException | Error failure) {
      invocation.end(failure);
      throw failure;
    }
    if (invocation.isAsync && result instanceof CompletableFuture<?> future) {
      return future
          .whenComplete((value, failure) -> invocation.end(failure))
          .thenCompose(value -> invocation.written().thenApply(written -> value))
          // A caller that cancels must not keep the steps above from giving the tickets back.
          .copy();
    }
    invocation.end(null);
    return result;
  }

  private boolean reads(Method method, Object target) {
    Collection<CacheOperation> operations =
        requireNonNull(getCacheOperationSource())
            .getCacheOperations(method, AopProxyUtils.ultimateTargetClass(target));
    return operations != null && operations.stream().anyMatch(CacheableOperation.class::isInstance);
  }

  @Override
  protected Collection<? extends Cache> getCaches(
      CacheOperationInvocationContext<CacheOperation> context, CacheResolver resolver) {
    List<Cache> caches = new ArrayList<>(super.getCaches(context, resolver));
    caches.replaceAll(
        cache -> cache instanceof RingwayCache ours ? viewOf(ours.shelf, context) : cache);
    return caches;
  }

  private Cache viewOf(Shelf shelf, CacheOperationInvocationContext<CacheOperation> context) {
    Method method = context.getMethod();
    Class<?> owner = AopProxyUtils.ultimateTargetClass(context.getTarget());
    Type type =
        valueTypes.computeIfAbsent(
            new MethodClassKey(method, owner), key -> valueTypeOf(method, owner));
    return new MethodCache(
        shelf,
        shelf.json.typeOf(type),
        requireNonNull(Invocation.current()),
        context.getOperation() instanceof CacheableOperation,
        this::getErrorHandler);
  }

  /** Returns the type of what Spring puts: it unwraps an optional or a future, and lists a flux. */
  private static Type valueTypeOf(Method method, Class<?> owner) {
    ResolvableType returned =
        ResolvableType.forType(
            GenericTypeResolver.resolveType(method.getGenericReturnType(), owner));
    Class<?> raw = method.getReturnType();
    var reactive = ReactiveAdapterRegistry.getSharedInstance().getAdapter(raw);
    if (reactive == null && raw != Optional.class && !CompletionStage.class.isAssignableFrom(raw)) {
      return returned.getType();
    }
    ResolvableType content =
        returned.hasGenerics() ? returned.getGeneric() : ResolvableType.forClass(Object.class);
    return reactive != null && reactive.isMultiValue()
        ? ResolvableType.forClassWithGenerics(List.class, content).getType()
        : content.getType();
  }
}
