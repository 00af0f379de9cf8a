package dev.ringway.app.serve;

import dev.ringway.app.process.Launch;

/** A command that serves. {@code ringway check} runs all of it but the last step. */
interface ServerCommand {
  /** Reads the flags and the files, and opens no socket. */
  Launch launch();
}
