package dev.ringway.transport;

import io.netty.channel.ConnectTimeoutException;
import java.io.FileNotFoundException;
import java.net.NoRouteToHostException;
import java.net.UnknownHostException;
import java.util.Locale;

/** Plain words for socket errors, which each driver reports in its own way. */
final class SocketErrors {
  private SocketErrors() {}

  /** Why dialling or accepting failed. */
  static String describe(Throwable error) {
    if (error instanceof ConnectTimeoutException) {
      return "connecting timed out";
    }
    if (error instanceof NoRouteToHostException) {
      return "there is no route to it";
    }
    if (error instanceof FileNotFoundException) {
      return "its socket file is missing";
    }
    if (mentions(error, "too many open files")) {
      return "this process has too many open files; raise its limit with ulimit -n";
    }
    return mentions(error, "refused") ? "connection refused" : String.valueOf(error.getMessage());
  }

  /** Why listening failed, and what to do. */
  static ListenException cannotListen(Address address, Throwable error) {
    return new ListenException(address, causeAndFix(address, error));
  }

  private static String causeAndFix(Address address, Throwable error) {
    if (mentions(error, "in use")) {
      return "another program is using it. Stop that program, or choose another port.";
    }
    if (error instanceof UnknownHostException || mentions(error, "assign requested address")) {
      return "that is not an address of this machine. Use one that is, such as 127.0.0.1.";
    }
    if (address instanceof Address.Unix) {
      return error.getMessage() + ". Choose a short path in a folder that you may write to.";
    }
    if (mentions(error, "permission denied")) {
      return "permission denied. Choose a port above 1023.";
    }
    return error.getMessage() + ". Choose another address.";
  }

  private static boolean mentions(Throwable error, String words) {
    return String.valueOf(error.getMessage()).toLowerCase(Locale.ROOT).contains(words);
  }
}
