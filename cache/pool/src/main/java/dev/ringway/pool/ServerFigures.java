package dev.ringway.pool;

/**
 * This process's traffic with one server, since the server was listed. Reads of markers and the
 * handover's traffic are left out.
 *
 * @param server its name, or else its address
 * @param requests those sent; gets that share one line count one by one
 * @param errors connections that could not be made, or that broke
 * @param eofs connections that the server closed
 * @param inQueue requests that are not sent yet
 * @param outQueue requests that are sent and not answered
 * @param outQueueBytes their bytes, in proportion where a write is answered in part
 * @param ejectedAtMicros the Unix time at which it was last fenced, or 0
 */
public record ServerFigures(
    String server,
    String address,
    long requests,
    long requestBytes,
    long responses,
    long responseBytes,
    long errors,
    long timeouts,
    long eofs,
    long connections,
    long inQueue,
    long inQueueBytes,
    long outQueue,
    long outQueueBytes,
    long ejectedAtMicros,
    Latency latency) {}
