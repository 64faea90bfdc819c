import { ConnectorError } from "@outfall/connector-api";
import type { Input } from "../core/input.ts";
import { readBytes } from "./codecs.ts";

/** How much of a stream's start is kept, so that its header can be examined before its rows are read. */
export const REWINDABLE_BYTES = 16 * 1024 * 1024;
const MAX_BYTES_IN_MEMORY = 256 * 1024 * 1024;

/** A stream that can be read several times from its start, as long as only the last reader goes far into it. */
export class RewindableStream {
  private readonly source: AsyncIterator<Buffer>;
  /** The first chunks. They are promises, because a reader may leave while its next chunk is on the way. */
  private readonly kept: Promise<Buffer | undefined>[] = [];
  private keptBytes = 0;
  private requested = 0;

  constructor(
    source: AsyncIterable<Buffer>,
    private readonly name: string,
  ) {
    this.source = source[Symbol.asyncIterator]();
  }

  /** `signal` ends the wait for a pipe whose writer is silent. */
  async *read(signal?: AbortSignal): AsyncGenerator<Buffer> {
    for (let index = 0; ; index++) {
      const chunk = await unlessAborted(this.kept[index] ?? this.request(index), signal);
      if (!chunk) return;
      yield chunk;
    }
  }

  /** Reads and drops all that is left. */
  async drain(): Promise<void> {
    while (!(await this.source.next()).done);
  }

  private request(index: number): Promise<Buffer | undefined> {
    if (index !== this.requested++) {
      throw new ConnectorError(
        `"${this.name}" is a stream, and cannot be read a second time. Save it to a file first.`,
      );
    }
    const chunk = this.source.next().then(({ done, value }) => {
      this.keptBytes += value?.length ?? 0;
      return done ? undefined : value;
    });
    if (this.keptBytes < REWINDABLE_BYTES) this.kept.push(chunk);
    // Only the last reader gets this far, so the start is no longer needed.
    else this.kept.length = 0;
    return chunk;
  }
}

function unlessAborted<T>(promise: Promise<T>, signal: AbortSignal | undefined): Promise<T> {
  return new Promise((resolve, reject) => {
    const abort = (): void => reject(signal?.reason);
    if (signal?.aborted) abort();
    signal?.addEventListener("abort", abort);
    promise.then(resolve, reject).finally(() => signal?.removeEventListener("abort", abort));
  });
}

/** For a format that needs random access. Returns an input that is no stream unchanged. */
export async function withRandomAccess(input: Input): Promise<Input> {
  if (!input.stream) return input;
  const chunks: Buffer[] = [];
  let length = 0;
  for await (const chunk of readBytes(input)) {
    length += chunk.length;
    if (length > MAX_BYTES_IN_MEMORY) {
      throw new ConnectorError(
        `"${input.name}" must be held in memory, and is larger than 256 MiB. Save it as a file of its own.`,
      );
    }
    chunks.push(chunk);
  }
  const all = Buffer.concat(chunks);
  const read = async (start: number, size: number) =>
    Buffer.from(new Uint8Array(all.subarray(start, start + size)).buffer);
  return {
    ...input,
    bytes: length,
    compression: undefined,
    stream: undefined,
    open: async () => ({ read, async close() {} }),
  };
}
