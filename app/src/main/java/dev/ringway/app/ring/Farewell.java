package dev.ringway.app.ring;

/** While it is open, Ctrl-C tells the user that stopping the command stops nothing else. */
final class Farewell implements AutoCloseable {
  static final String ADVICE =
      "'ringway ring status' shows it, and 'ringway ring abort' takes it back.";

  private final Thread hook;

  Farewell(String whatGoesOn) {
    hook = new Thread(() -> System.err.printf("%nringway: %s. %s%n", whatGoesOn, ADVICE));
    Runtime.getRuntime().addShutdownHook(hook);
  }

  @Override
  public void close() {
    try {
      Runtime.getRuntime().removeShutdownHook(hook);
    } catch (IllegalStateException alreadyStopping) {
      // The hook has its say.
    }
  }
}
