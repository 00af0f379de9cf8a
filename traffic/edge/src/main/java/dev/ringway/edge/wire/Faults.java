package dev.ringway.edge.wire;

import io.netty.handler.codec.DecoderException;
import java.io.IOException;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Tells what peers do to a connection from what the edge does wrong. */
public final class Faults {
  private static final Logger LOG = LoggerFactory.getLogger(Faults.class);

  private Faults() {}

  public static void logIfBug(Throwable error) {
    Throwable root =
        error instanceof DecoderException && error.getCause() != null ? error.getCause() : error;
    if (root instanceof IOException || root instanceof DecoderException) {
      LOG.debug("A connection broke", error);
    } else {
      LOG.error("The edge failed, and gives up one request or connection", error);
    }
  }
}
