import { GetObjectCommand } from "@aws-sdk/client-s3";
import { ConnectorError, retry } from "@outfall/connector-api";
import type { FileVersion } from "@outfall/file-base";
import type { InputReader } from "@outfall/formats";
import type { Bucket } from "./bucket.ts";
import { explain, isNamed, statusOf } from "./errors.ts";

export const BLOCK_BYTES = 1024 * 1024;
const MOST_BLOCKS_AHEAD = 8;
const KEPT_BLOCKS = 16;
/** The SDK repeats a request, but not an answer that breaks off. */
const DOWNLOAD_ATTEMPTS = 3;
const NO_LOG = { debug() {}, info() {}, warn() {} };

/**
 * Reads one version of an object in blocks. Formats ask for small ranges one after another, and a request for each would
 * spend its time waiting. So the longer a reader has read in order, the more blocks are fetched ahead of it, in parallel.
 */
export class ObjectReader implements InputReader {
  /** By block number, the least recently used first. */
  private readonly blocks = new Map<number, Promise<Uint8Array>>();
  private readonly closing = new AbortController();
  /** The range that has been read in order. */
  private run = { start: 0, end: 0 };

  constructor(
    private readonly bucket: Bucket,
    private readonly key: string,
    private readonly version: FileVersion,
    /** If true, a restart of the job may find a new version that only has more rows. */
    private readonly mayGrow: boolean,
  ) {}

  async read(start: number, length: number): Promise<Buffer<ArrayBuffer>> {
    const end = Math.max(start, Math.min(start + length, this.version.bytes));
    const bytes = Buffer.allocUnsafeSlow(end - start);
    // A reader of lines goes back to the start of an incomplete line.
    const isInOrder = start >= this.run.start && start <= this.run.end;
    this.run = { start: isInOrder ? this.run.start : start, end };
    const ahead = Math.min(MOST_BLOCKS_AHEAD, Math.floor((end - this.run.start) / BLOCK_BYTES));
    for (let at = start; at < end; ) {
      const number = Math.floor(at / BLOCK_BYTES);
      const pending = this.block(number);
      for (let next = number + 1; next <= number + ahead && next * BLOCK_BYTES < this.version.bytes; next++)
        this.block(next);
      const offset = number * BLOCK_BYTES;
      bytes.set((await pending).subarray(at - offset, end - offset), at - start);
      at = offset + BLOCK_BYTES;
    }
    return bytes;
  }

  async close(): Promise<void> {
    this.closing.abort();
    this.blocks.clear();
  }

  private block(number: number): Promise<Uint8Array> {
    const { blocks } = this;
    const block = blocks.get(number) ?? this.fetch(number);
    blocks.delete(number);
    blocks.set(number, block);
    if (blocks.size > KEPT_BLOCKS) blocks.delete(blocks.keys().next().value as number);
    return block;
  }

  private fetch(number: number): Promise<Uint8Array> {
    const start = number * BLOCK_BYTES;
    const end = Math.min(start + BLOCK_BYTES, this.version.bytes);
    const context = { logger: NO_LOG, signal: this.closing.signal };
    const block = retry(() => this.download(start, end), context, { attempts: DOWNLOAD_ATTEMPTS });
    // The read that needs the block throws its error. A block that was fetched ahead may never be needed.
    block.catch(() => {});
    return block;
  }

  private async download(start: number, end: number): Promise<Uint8Array> {
    const { bucket, key, version } = this;
    const request = { Bucket: bucket.name, Key: key, Range: `bytes=${start}-${end - 1}`, IfMatch: version.stamp };
    try {
      const { Body, ETag } = await bucket.client.send(new GetObjectCommand(request));
      const bytes = await Body?.transformToByteArray();
      // Not every compatible server obeys If-Match.
      if (ETag === version.stamp && bytes?.length === end - start) return bytes;
    } catch (error) {
      const hasChanged = statusOf(error) === 412 || statusOf(error) === 416 || isNamed(error, "NoSuchKey");
      if (!hasChanged) explain(bucket, "read", key)(error);
    }
    const message = `"s3://${bucket.name}/${key}" changed while it was being read. Make sure that nothing replaces it.`;
    throw new ConnectorError(message, { transient: this.mayGrow });
  }
}
