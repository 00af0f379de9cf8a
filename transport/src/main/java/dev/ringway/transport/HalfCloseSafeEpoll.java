package dev.ringway.transport;

import io.netty.channel.IoHandle;
import io.netty.channel.IoHandler;
import io.netty.channel.IoHandlerFactory;
import io.netty.channel.IoOps;
import io.netty.channel.IoRegistration;
import io.netty.channel.epoll.EpollIoHandler;
import io.netty.channel.epoll.EpollIoOps;

/**
 * Netty's epoll handler, with one fault worked around. Netty 4.2.20 drops a socket from epoll when
 * it wants no events, as after the peer's half-close, and cannot add it again to wait for room to
 * write: the rest of the replies is lost. Here such a socket stays, edge-triggered and silent.
 */
final class HalfCloseSafeEpoll extends ForwardingIoHandler {
  private HalfCloseSafeEpoll(IoHandler epoll) {
    super(epoll);
  }

  static IoHandlerFactory newFactory() {
    IoHandlerFactory plain = EpollIoHandler.newFactory();
    return executor -> new HalfCloseSafeEpoll(plain.newHandler(executor));
  }

  @Override
  public IoRegistration register(IoHandle handle) throws Exception {
    return new Registration(super.register(handle));
  }

  private record Registration(IoRegistration plain) implements IoRegistration {
    @Override
    public long submit(IoOps events) {
      return plain.submit(events.equals(EpollIoOps.NONE) ? EpollIoOps.EPOLLET : events);
    }

    @Override
    @SuppressWarnings("TypeParameterUnusedInFormals") // Netty's signature
    public <T> T attachment() {
      return plain.attachment();
    }

    @Override
    public boolean isValid() {
      return plain.isValid();
    }

    @Override
    public boolean cancel() {
      return plain.cancel();
    }
  }
}
