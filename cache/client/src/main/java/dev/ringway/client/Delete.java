package dev.ringway.client;

/** Removes a key, and with it any lease. */
class Delete extends Step {
  Delete(byte[] key) {
    super(key);
  }

  @Override
  void send(Dispatcher dispatcher, int slot) {
    dispatcher.delete(slot, key, this);
  }
}
