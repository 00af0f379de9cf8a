package dev.ringway.app;

import dev.ringway.app.config.Configuration;
import dev.ringway.app.coordination.CoordinationSettings;
import dev.ringway.app.coordination.SharedServers;
import dev.ringway.app.input.Origin;
import dev.ringway.app.input.Problems;
import dev.ringway.app.input.Writable;
import dev.ringway.router.Route;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;

/** All that a process is about to run. */
record Launch(Configuration configuration, Control control, Exposure exposure) {
  /** Serves until the process is told to end. */
  void serve() {
    Servers.serve(configuration, control, exposure);
  }

  /** Refuses parts that do not go together, or do not fit this machine. */
  void requireSound() {
    Problems problems = new Problems();
    problems.attempt(() -> exposure.check(configuration, control));
    problems.attempt(() -> MemoryLimits.ofThisJvm().requireRoomFor(configuration));
    if (control.coordination() != null) {
      problems.attempt(
          () ->
              SharedServers.refuse(
                  configuration.routes().stream().map(Route::pool).toList(),
                  configuration::originOfPool));
    }
    problems.throwIfAny();
  }

  /** Refuses whatever a start would before it opens a socket, and returns what it would warn of. */
  List<String> rehearse() {
    requireSound();
    List<String> notes = new ArrayList<>(configuration.notes());
    CoordinationSettings coordination = control.coordination();
    if (coordination == null) {
      notes.addAll(configuration.uncoordinatedNotes());
    } else {
      coordination.checkHandover();
      if (coordination.isEmbedded()) {
        requireFolder(coordination.dataDirectory());
      }
    }
    Path brokerDirectory = configuration.brokerDirectory();
    if (brokerDirectory != null) {
      requireFolder(brokerDirectory);
    }
    return notes;
  }

  private static void requireFolder(Path folder) {
    new Origin("--data-dir").check(() -> Writable.folder(folder));
  }
}
