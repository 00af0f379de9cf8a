package dev.ringway.app.process;

import dev.ringway.app.admin.Balancers;
import dev.ringway.app.admin.NodesApi;
import dev.ringway.app.admin.QueuesApi;
import dev.ringway.app.admin.Rings;
import dev.ringway.app.admin.ServersApi;
import dev.ringway.router.Router;
import org.jspecify.annotations.Nullable;

/**
 * What a process runs, once all of it has started.
 *
 * @param router it may have no pools
 * @param queues null unless the process knows a broker
 */
record Running(
    ServersApi servers,
    NodesApi nodes,
    Router router,
    Rings rings,
    Balancers balancers,
    @Nullable QueuesApi queues) {}
