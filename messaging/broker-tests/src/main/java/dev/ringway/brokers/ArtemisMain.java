package dev.ringway.brokers;

import dev.ringway.messaging.Messaging;

/** Runs the embedded broker on a folder and an address, until it is killed. */
final class ArtemisMain {
  private ArtemisMain() {}

  public static void main(String[] args) throws InterruptedException {
    try (Messaging broker = Messaging.connect("embedded:" + args[0] + "?listen=" + args[1])) {
      Thread.currentThread().join();
    }
  }
}
