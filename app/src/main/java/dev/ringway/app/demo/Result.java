package dev.ringway.app.demo;

import java.time.Duration;

/**
 * What one strategy cost.
 *
 * @param keysLost the share of the feeds cached before the resize that had to be loaded again
 */
record Result(
    Strategy strategy,
    double keysLost,
    int keysBefore,
    double hitRateBefore,
    Duration resizeTime,
    Timeline timeline) {}
