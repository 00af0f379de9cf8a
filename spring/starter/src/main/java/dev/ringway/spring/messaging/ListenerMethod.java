package dev.ringway.spring.messaging;

import dev.ringway.messaging.Message;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.util.List;
import java.util.concurrent.CompletionStage;
import java.util.concurrent.Future;
import org.jspecify.annotations.Nullable;
import org.springframework.aop.support.AopUtils;
import org.springframework.core.ReactiveAdapterRegistry;
import org.springframework.core.ResolvableType;
import org.springframework.core.annotation.AnnotatedElementUtils;
import org.springframework.scheduling.annotation.Async;
import org.springframework.util.ReflectionUtils;

/** A listener's signature, and the call of it through the bean's proxy. */
final class ListenerMethod {
  final ResolvableType valueType;

  /** Null if it returns nothing. */
  final @Nullable ResolvableType resultType;

  private final Object bean;
  private final Method invocable;
  private final boolean takesBatch;
  private final boolean takesMessages;

  /** Throws an {@link IllegalArgumentException} with the fix, if the signature will not do. */
  ListenerMethod(Object bean, Class<?> type, Method method, boolean takesBatch) {
    require(method.getParameterCount() == 1, "it must have one parameter, for the message");
    ResolvableType parameter = ResolvableType.forMethodParameter(method, 0, type);
    ResolvableType returned = ResolvableType.forMethodReturnType(method, type);
    resultType = method.getReturnType() == void.class ? null : returned;
    require(
        !takesBatch || (parameter.toClass() == List.class && resultType == null),
        "with batch it must take a List and return void");
    require(
        !endsLater(type, method),
        "its message would be acknowledged before its work is done; do the work in the method, and set concurrency");
    ResolvableType one = takesBatch ? parameter.getGeneric(0) : parameter;
    takesMessages = one.toClass() == Message.class;
    valueType = takesMessages ? one.getGeneric(0) : one;
    require(
        valueType.toClass() != List.class || valueType.getGeneric(0).toClass() != Message.class,
        "a list of messages needs batch, such as batch = \"100\"");
    this.bean = bean;
    this.takesBatch = takesBatch;
    invocable = AopUtils.selectInvocableMethod(method, bean.getClass());
    ReflectionUtils.makeAccessible(invocable);
  }

  private static boolean endsLater(Class<?> type, Method method) {
    Class<?> returned = method.getReturnType();
    return Future.class.isAssignableFrom(returned)
        || CompletionStage.class.isAssignableFrom(returned)
        || ReactiveAdapterRegistry.getSharedInstance().getAdapter(returned) != null
        || AnnotatedElementUtils.hasAnnotation(method, Async.class)
        || AnnotatedElementUtils.hasAnnotation(type, Async.class);
  }

  private static void require(boolean holds, String causeAndFix) {
    if (!holds) {
      throw new IllegalArgumentException(causeAndFix);
    }
  }

  /** Unless it takes a batch, there is one message. */
  @Nullable Object call(List<Message<Object>> messages) throws Exception {
    List<?> items = takesMessages ? messages : messages.stream().map(Message::value).toList();
    try {
      return invocable.invoke(bean, takesBatch ? items : items.get(0));
    } catch (InvocationTargetException thrown) {
      throw thrown.getCause() instanceof Exception cause ? cause : thrown;
    }
  }
}
