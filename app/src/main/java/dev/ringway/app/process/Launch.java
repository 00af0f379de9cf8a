package dev.ringway.app.process;

import dev.ringway.app.config.Configuration;
import dev.ringway.app.coordination.CoordinationSettings;
import dev.ringway.app.coordination.SharedServers;
import dev.ringway.app.input.Origin;
import dev.ringway.app.input.Problems;
import dev.ringway.app.input.Writable;
import dev.ringway.node.NodeSettings;
import dev.ringway.node.restart.RestartSettings;
import dev.ringway.router.Route;
import dev.ringway.transport.Address;
import dev.ringway.transport.ListenSettings;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;

/** All that a process is about to run. */
public record Launch(Configuration configuration, Control control, Exposure exposure) {
  /** How the first line on standard output begins. */
  public static final String READY = "Ringway is ready";

  /** Serves until the process is told to end. */
  public void serve() {
    serve(() -> {});
  }

  /** Runs {@code whenReady} once every port is open, just before it says so. */
  public void serve(Runnable whenReady) {
    requireSound();
    Servers.serve(configuration, control, whenReady);
  }

  /** Refuses parts that do not go together, or do not fit this machine. */
  private void requireSound() {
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
  public List<String> rehearse() {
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
    requireSnapshotFolders();
    listeners().map(this::noteOnSocketFile).flatMap(Optional::stream).forEach(notes::add);
    return notes;
  }

  private void requireSnapshotFolders() {
    Map<Path, String> users = new HashMap<>();
    for (Map.Entry<String, NodeSettings> node : configuration.nodes().entrySet()) {
      RestartSettings restart = node.getValue().restart();
      if (restart != null) {
        Origin origin = new Origin("the snapshots of node '%s'".formatted(node.getKey()));
        String first =
            users.put(
                origin.check(() -> Writable.folder(restart.folder())).normalize(), node.getKey());
        if (first != null) {
          throw origin.problem("node '%s' has the same folder; give each its own".formatted(first));
        }
      }
    }
  }

  private Stream<Address> listeners() {
    Stream<ListenSettings> ofNodes =
        configuration.nodes().values().stream()
            .flatMap(
                node ->
                    Stream.concat(Stream.of(node.listen()), Stream.ofNullable(node.respListen())));
    Stream<ListenSettings> ofPools =
        configuration.routes().stream().flatMap(route -> route.listeners().values().stream());
    return Stream.concat(ofNodes, ofPools).map(ListenSettings::address);
  }

  /** Only a warning, since init scripts make the folder after they have checked the file. */
  private Optional<String> noteOnSocketFile(Address listener) {
    if (listener instanceof Address.Unix socket
        && !Files.isWritable(socket.path().resolveSibling("."))) {
      return configuration
          .originOf(listener)
          .map(
              origin ->
                  origin.say(
                      "the folder of %s is missing or not yours; make it before the start"
                          .formatted(listener)));
    }
    return Optional.empty();
  }

  private static void requireFolder(Path folder) {
    new Origin("--data-dir").check(() -> Writable.folder(folder));
  }
}
