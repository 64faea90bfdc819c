import { Writable } from "node:stream";
import { escapeControls } from "@outfall/connector-api";
import type { Progress } from "../index.ts";
import type { LogStyle } from "../model/logging.ts";
import { formatCount, formatDuration } from "./units.ts";

const REFRESH_MS = 250;

/** Where a run's output goes. On a terminal, each write first clears the progress line out of its way. */
export interface Display {
  readonly stdout: Writable;
  /** Writes to standard error. */
  write(text: string): void;
  update(progress: Progress): void;
  stop(): void;
}

export async function openDisplay({ logFormat }: LogStyle): Promise<Display> {
  const { stdout, stderr } = process;
  if (!stderr.isTTY || logFormat === "json") {
    return {
      stdout: stdout.isTTY ? terminalOutput() : stdout,
      write: (text) => stderr.write(text),
      update() {},
      stop() {},
    };
  }

  const { createLogUpdate } = await import("log-update");
  // The cursor stays visible, because hiding it would install signal handlers that conflict with the job's.
  const line = createLogUpdate(stderr, { showCursor: true });
  let latest: Progress | undefined;
  let startedAt = 0;
  const timer = setInterval(() => latest && line(describeProgress(latest, performance.now() - startedAt)), REFRESH_MS);
  timer.unref();
  return {
    stdout: stdout.isTTY ? terminalOutput(line.clear) : stdout,
    write(text) {
      line.clear();
      stderr.write(text);
    },
    update(progress) {
      // A restart counts from zero again.
      if (!latest || progress.read < latest.read) startedAt = performance.now();
      latest = progress;
    },
    stop() {
      clearInterval(timer);
      line.clear();
    },
  };
}

/** Text is written as it is. Bytes are the content of a file, in which a value could hold commands for the terminal. */
function terminalOutput(beforeWrite = (): void => {}): Writable {
  return new Writable({
    decodeStrings: false,
    write(chunk: string | Buffer, _encoding, done) {
      beforeWrite();
      process.stdout.write(
        typeof chunk === "string"
          ? chunk
          : String(chunk)
              .replaceAll("\r\n", "\n")
              .replace(/[^\t\n]+/g, escapeControls),
        done,
      );
    },
  });
}

export function describeProgress({ read, total }: Progress, elapsedMs: number): string {
  const rate = `${formatCount((read * 1000) / Math.max(1, elapsedMs))} rows/s`;
  if (total === undefined || read === 0) return `${formatCount(read)} rows read, ${rate}`;
  const left = formatDuration(((total - read) * elapsedMs) / read);
  return `${formatCount(read)} of ${formatCount(total)} rows read, ${rate}, ${left} left`;
}
