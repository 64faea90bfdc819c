import type { Writable } from "node:stream";

export class OutputClosedError extends Error {
  override readonly name = "OutputClosedError";

  constructor() {
    super("Standard output was closed before the job had finished.");
  }
}

/** The failed write reports the error. Without a listener, the stream's own event would end the process. */
function ignoreErrorEvent(): void {}

/** Resolves when the stream has taken the text, and gives up when the job is stopped. */
export function print(stream: Writable, text: string, signal: AbortSignal): Promise<void> {
  return new Promise((resolve, reject) => {
    signal.throwIfAborted();
    const onAbort = (): void => reject(signal.reason);
    signal.addEventListener("abort", onAbort);
    stream.write(text, (error?: NodeJS.ErrnoException | null) => {
      signal.removeEventListener("abort", onAbort);
      if (!error) return resolve();
      // A stream calls back before it emits the error.
      stream.off("error", ignoreErrorEvent).once("error", ignoreErrorEvent);
      reject(error.code === "EPIPE" || error.code === "ERR_STREAM_DESTROYED" ? new OutputClosedError() : error);
    });
  });
}
