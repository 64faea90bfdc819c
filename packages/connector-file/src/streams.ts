import { randomUUID } from "node:crypto";
import { createReadStream } from "node:fs";
import { ConnectorError } from "@outfall/connector-api";
import { type FileVersion, STANDARD_STREAM, type Storage } from "@outfall/file-base";
import { RewindableStream } from "@outfall/formats";

/** Another process gets other bytes, so a resumed run must check what it skips against the checkpoint's checksum. */
export const STREAM_VERSION: FileVersion = { stamp: randomUUID(), bytes: Infinity };

/** Planning reads the start of a stream, and the reader must get those bytes again. */
const opened = new Map<string, RewindableStream>();

export function isStandardInput(path: string): boolean {
  return path === STANDARD_STREAM || path === "/dev/stdin";
}

/** For standard input, or a named pipe such as the shell's `<(command)`. */
export function streamAt(path: string, name: string): Storage["stream"] {
  return {
    open() {
      const stream =
        opened.get(path) ??
        new RewindableStream(isStandardInput(path) ? standardInput() : createReadStream(path), name);
      opened.set(path, stream);
      return stream;
    },
    close: () => void opened.delete(path),
  };
}

function standardInput(): AsyncIterable<Buffer> {
  if (!process.stdin.readableDidRead) return process.stdin;
  throw new ConnectorError(
    "Standard input has been read already. It cannot hold both the job and its rows, or serve two jobs.",
  );
}
