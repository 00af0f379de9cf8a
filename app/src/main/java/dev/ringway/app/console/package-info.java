/**
 * Serves the web console. The console itself is in {@code src/main/resources/console}, where {@code
 * main.js} is the place to start, and gets all that it shows from the admin API.
 */
@NullMarked
package dev.ringway.app.console;

import org.jspecify.annotations.NullMarked;
