package dev.ringway.edge.http;

/** A sink's hold on its source. Each call may be repeated, and does nothing after the end. */
public interface Flow {
  /** For a source that has nothing to pause or give up. */
  Flow NONE =
      new Flow() {
        @Override
        public void pause() {}

        @Override
        public void resume() {}

        @Override
        public void cancel() {}
      };

  /** Asks for no more chunks for now. What the source has already read may still come. */
  void pause();

  void resume();

  /** Nobody wants the rest. The source need not end the stream. */
  void cancel();
}
