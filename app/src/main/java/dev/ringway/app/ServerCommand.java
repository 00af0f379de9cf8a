package dev.ringway.app;

/** A command that serves. {@code ringway check} runs all of it but the last step. */
interface ServerCommand {
  /** Reads the flags and the files, and opens no socket. */
  Launch launch();
}
