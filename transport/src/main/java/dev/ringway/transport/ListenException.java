package dev.ringway.transport;

/** An address could not be listened on. The message names the cause and the fix. */
public final class ListenException extends RuntimeException {
  private final Address address;

  ListenException(Address address, String causeAndFix) {
    super("Cannot listen on " + address + ": " + causeAndFix);
    this.address = address;
  }

  /** Explains the error of a socket that was not opened through this package. */
  public static ListenException of(Address address, Throwable error) {
    return SocketErrors.cannotListen(address, error);
  }

  /** Lets the caller point at the setting that gave this address. */
  public Address address() {
    return address;
  }
}
