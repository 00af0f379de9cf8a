package dev.ringway.session;

import static java.util.Objects.requireNonNull;

import jakarta.servlet.AsyncContext;
import jakarta.servlet.ServletRequest;
import jakarta.servlet.ServletResponse;
import jakarta.servlet.http.HttpServletRequest;
import jakarta.servlet.http.HttpServletRequestWrapper;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Proxy;

/**
 * Carries the session into asynchronous work, and saves it when that completes. Such a request does
 * not come back through the filter.
 */
final class AsyncSavingRequest extends HttpServletRequestWrapper {
  private final ServletResponse response;
  private final Runnable save;

  AsyncSavingRequest(HttpServletRequest request, ServletResponse response, Runnable save) {
    super(request);
    this.response = response;
    this.save = save;
  }

  /** The container's own request would hand out the container's own session. */
  @Override
  public AsyncContext startAsync() {
    return startAsync(this, response);
  }

  @Override
  public AsyncContext startAsync(ServletRequest request, ServletResponse response) {
    return saving(super.startAsync(request, response));
  }

  @Override
  public AsyncContext getAsyncContext() {
    return saving(super.getAsyncContext());
  }

  private AsyncContext saving(AsyncContext context) {
    return (AsyncContext)
        Proxy.newProxyInstance(
            AsyncContext.class.getClassLoader(),
            new Class<?>[] {AsyncContext.class},
            (proxy, method, arguments) -> {
              if (method.getName().equals("complete")) {
                save.run();
              }
              try {
                return method.invoke(context, arguments);
              } catch (InvocationTargetException thrown) {
                throw requireNonNull(thrown.getCause());
              }
            });
  }
}
