/** Something that is loaded again and again, never twice at once, and how its last load ended. */
export class Feed {
  /** @type {number | null} */
  loadedAt = null;

  /** @type {unknown} */
  failure = null;

  #load;
  #onSettled;
  #isLoading = false;
  #isDue = false;

  /**
   * @param {() => Promise<void>} load
   * @param {() => void} onSettled
   */
  constructor(load, onSettled) {
    this.#load = load;
    this.#onSettled = onSettled;
  }

  /** Loads, unless the last load is still under way. */
  poll() {
    if (!this.#isLoading) {
      this.refresh();
    }
  }

  /** Loads now, or else after the load under way, whose answer may be from before a change. */
  async refresh() {
    this.#isDue = true;
    while (this.#isDue && !this.#isLoading) {
      this.#isDue = false;
      this.#isLoading = true;
      try {
        await this.#load();
        this.loadedAt = Date.now();
        this.failure = null;
      } catch (failure) {
        this.failure = failure;
        if (failure instanceof TypeError) {
          // A fault of the console's own belongs in the browser's log too.
          reportError(failure);
        }
      }
      this.#isLoading = false;
      this.#onSettled();
    }
  }
}
