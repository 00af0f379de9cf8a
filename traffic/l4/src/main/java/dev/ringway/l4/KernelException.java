package dev.ringway.l4;

/** This machine cannot do what was asked. The message gives the cause and the fix. */
public final class KernelException extends IllegalArgumentException {
  KernelException(String causeAndFix) {
    super(causeAndFix);
  }
}
