import type { Writable } from "node:stream";

export class OutputClosedError extends Error {
  override readonly name = "OutputClosedError";

  constructor() {
    super("Standard output was closed before the job had finished.");
  }
}

/** The stream that sinks print to. */
export class Output {
  // The failed write reports the error. Without a listener, the stream's own event would end the process.
  private readonly onError = (): void => {};

  constructor(
    private readonly stream: Writable,
    private readonly signal: AbortSignal,
  ) {
    stream.once("error", this.onError);
  }

  /** Resolves when the stream has taken the text, and gives up when the job is stopped. */
  print(text: string): Promise<void> {
    const { signal } = this;
    return new Promise((resolve, reject) => {
      signal.throwIfAborted();
      const onAbort = (): void => reject(signal.reason);
      signal.addEventListener("abort", onAbort);
      this.stream.write(text, (error?: NodeJS.ErrnoException | null) => {
        signal.removeEventListener("abort", onAbort);
        if (!error) resolve();
        else reject(error.code === "EPIPE" || error.code === "ERR_STREAM_DESTROYED" ? new OutputClosedError() : error);
      });
    });
  }

  release(): void {
    // After a failure the stream's error event may still be on its way.
    if (!this.signal.aborted) this.stream.off("error", this.onError);
  }
}
