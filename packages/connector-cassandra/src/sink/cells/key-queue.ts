/** Runs work for one key in the order of the calls, and for different keys side by side. */
export class KeyQueue {
  private readonly lastFor = new Map<string, Promise<unknown>>();

  async run(key: string, work: () => Promise<void>): Promise<void> {
    // The error of earlier work goes to its own caller.
    const turn = Promise.allSettled([this.lastFor.get(key)]).then(work);
    this.lastFor.set(key, turn);
    try {
      await turn;
    } finally {
      if (this.lastFor.get(key) === turn) this.lastFor.delete(key);
    }
  }
}
