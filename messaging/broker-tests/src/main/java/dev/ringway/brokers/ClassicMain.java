package dev.ringway.brokers;

import org.apache.activemq.broker.BrokerService;

/** Runs ActiveMQ Classic with its defaults on a folder and an address, until it is killed. */
final class ClassicMain {
  private ClassicMain() {}

  public static void main(String[] args) throws Exception {
    BrokerService broker = new BrokerService();
    broker.setDataDirectory(args[0]);
    broker.setUseJmx(false);
    broker.addConnector("tcp://" + args[1]);
    broker.start();
    broker.waitUntilStopped();
  }
}
