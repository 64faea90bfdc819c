import type { Writable } from "node:stream";
import { abortable } from "./abortable.ts";

/** Compare this name instead of the class, because an error from another thread keeps only its name. */
export const OUTPUT_CLOSED = "OutputClosedError";

class OutputClosedError extends Error {
  override readonly name = OUTPUT_CLOSED;

  constructor() {
    super("Standard output was closed before the job had finished.");
  }
}

/** The write's callback reports the error. Without a listener, the stream's error event would crash the process. */
function ignoreErrorEvent(): void {}

/** Resolves when the stream has taken the text, and gives up when the job fails. */
export async function print(stream: Writable, text: string | Uint8Array, signal: AbortSignal): Promise<void> {
  signal.throwIfAborted();
  const written = new Promise<void>((resolve, reject) => {
    stream.write(text, (error?: NodeJS.ErrnoException | null) => {
      if (!error) return resolve();
      // A stream calls back before it emits the error.
      stream.off("error", ignoreErrorEvent).once("error", ignoreErrorEvent);
      reject(error.code === "EPIPE" || error.code === "ERR_STREAM_DESTROYED" ? new OutputClosedError() : error);
    });
  });
  return abortable(written, signal);
}

export async function flushStandardStreams(): Promise<void> {
  await Promise.all([process.stdout, process.stderr].map((stream) => new Promise((done) => stream.write("", done))));
}
