package dev.ringway.transport;

import io.netty.channel.IoHandle;
import io.netty.channel.IoHandler;
import io.netty.channel.IoHandlerContext;
import io.netty.channel.IoRegistration;

/** The base of a wrapper that changes one thing about how Netty waits for sockets. */
abstract class ForwardingIoHandler implements IoHandler {
  private final IoHandler wrapped;

  ForwardingIoHandler(IoHandler wrapped) {
    this.wrapped = wrapped;
  }

  @Override
  public IoRegistration register(IoHandle handle) throws Exception {
    return wrapped.register(handle);
  }

  @Override
  public int run(IoHandlerContext context) {
    return wrapped.run(context);
  }

  @Override
  public final void initialize() {
    wrapped.initialize();
  }

  @Override
  public final void prepareToDestroy() {
    wrapped.prepareToDestroy();
  }

  @Override
  public final void destroy() {
    wrapped.destroy();
  }

  @Override
  public final void wakeup() {
    wrapped.wakeup();
  }

  @Override
  public final boolean isCompatible(Class<? extends IoHandle> handleType) {
    return wrapped.isCompatible(handleType);
  }
}
