package dev.ringway.app.l4;

import dev.ringway.app.admin.Balancer;
import dev.ringway.check.WatchedGroups;
import dev.ringway.l4.BackendSetup;
import dev.ringway.l4.L4Balancer;
import dev.ringway.l4.Mode;
import dev.ringway.l4.Service;
import dev.ringway.transport.EventLoops;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** The kernel balancer of a process. */
public final class RunningL4 implements Balancer {
  private static final Logger LOG = LoggerFactory.getLogger(RunningL4.class);

  private final L4Balancer balancer;
  private final Supplier<List<Service>> reader;

  /**
   * Starts it.
   *
   * @param reader gives the services for a reload
   */
  public RunningL4(List<Service> services, Supplier<List<Service>> reader, EventLoops loops) {
    this.reader = reader;
    balancer = L4Balancer.start(services, loops.loops().get(0));
    for (Service service : services) {
      if (service.mode() == Mode.DIRECT) {
        LOG.info(
            "Each backend of {} needs 'ringway l4 setup --vip {}', which runs:\n{}",
            service.vip(),
            service.vip().host(),
            new BackendSetup(service.vip()).toString().indent(2).stripTrailing());
      }
    }
  }

  @Override
  public WatchedGroups groups() {
    return balancer.groups();
  }

  @Override
  public List<String> listeners() {
    return balancer.services().stream().map(Service::toString).toList();
  }

  @Override
  public Map<String, Long> figures() {
    return balancer.figures();
  }

  @Override
  public void reload() {
    balancer.reconfigure(reader.get());
  }

  @Override
  public void close() {
    balancer.close();
    for (Service service : balancer.services()) {
      LOG.info(
          "The kernel goes on balancing {}, with no checks, until 'ringway l4 --vip {} --remove'",
          service.vip(),
          service.vip());
    }
  }
}
