import { createReadStream } from "node:fs";
import { pipeline, type Readable } from "node:stream";
import { crc32, createGunzip } from "node:zlib";
import { ConnectorError, messageOf } from "@outfall/connector-api";
import type { TableOptions } from "./config.ts";
import { type InputFile, isGzip, isSeekable } from "./files.ts";
import { type FilePosition, fileChanged } from "./format.ts";

/** Small enough for a chunk's rows to be garbage before they grow old. */
const CHUNK_BYTES = 64 * 1024;
const BYTE_ORDER_MARK = "\ufeff";

/** The text of a file that has been read and not yet consumed. */
export class TextWindow {
  text = "";
  isAtEnd = false;
  /** Of the start of `text`. */
  position: FilePosition;
  private readonly stream: Readable;
  private readonly chunks: AsyncIterator<Buffer>;
  private readonly decoder: InstanceType<typeof TextDecoder>;

  constructor(
    private readonly file: InputFile,
    options: TableOptions,
    private readonly from?: FilePosition,
  ) {
    const { stamp, path } = file;
    // The mark stays in the text, so that offsets into a UTF-8 file are those of its bytes.
    this.decoder = new TextDecoder(options.encoding, { fatal: true, ignoreBOM: true });
    const canSeek = from?.stamp === stamp && isSeekable(file, options);
    this.position = canSeek ? from : { stamp, next: 1, offset: 0, crc: 0 };
    const bytes = createReadStream(path, { start: this.position.offset, highWaterMark: CHUNK_BYTES });
    // The pipeline hands any error to its last stream, whose iterator throws it.
    this.stream = isGzip(file, options) ? pipeline(bytes, createGunzip({ chunkSize: CHUNK_BYTES }), () => {}) : bytes;
    this.chunks = this.stream[Symbol.asyncIterator]();
  }

  /** Reads up to the position to start from. What comes after it may have been corrected or added to; the rest not. */
  async start(): Promise<void> {
    const { from } = this;
    await this.fill();
    if (!from?.offset) {
      if (this.text.startsWith(BYTE_ORDER_MARK)) this.consume(1, this.positionAt(1, 1));
      return;
    }
    while (this.position.offset < from.offset && this.text !== "") {
      const known = Buffer.from(this.text).toString("utf8", 0, from.offset - this.position.offset);
      this.consume(known.length, this.positionAt(known.length, from.next));
      if (this.text === "") await this.fill();
    }
    const isLineLonger = from.isMidLine && /^[^\r\n]/.test(this.text);
    if (this.position.offset !== from.offset || this.position.crc !== from.crc || isLineLonger) {
      throw fileChanged(this.file);
    }
  }

  /** At least doubles the text, unless the file ends, so that a long record is not searched over and over. */
  async fill(): Promise<void> {
    const wanted = 2 * this.text.length;
    while (!this.isAtEnd && this.text.length <= wanted) {
      const { done = false, value } = await this.chunks.next().catch((cause: unknown) => {
        throw new ConnectorError(`"${this.file.path}" cannot be read: ${messageOf(cause)}.`, { cause });
      });
      this.isAtEnd = done;
      this.text += this.decode(value, done);
    }
  }

  /** The position of an index in `text`, which lies on line `next`. */
  positionAt(index: number, next: number): FilePosition {
    const { stamp, offset, crc } = this.position;
    const bytes = Buffer.from(this.text.slice(0, index));
    const isMidLine = (this.isAtEnd && index === this.text.length && !/[\r\n]$/.test(this.text)) || undefined;
    return { stamp, next, offset: offset + bytes.length, crc: index > 0 ? crc32(bytes, crc) : crc, isMidLine };
  }

  /** `end` is what `positionAt` gave for this length. */
  consume(length: number, end: FilePosition): void {
    this.position = end;
    this.text = this.text.slice(length);
  }

  close(): void {
    this.stream.destroy();
  }

  private decode(bytes: Buffer | undefined, isLast: boolean): string {
    try {
      return this.decoder.decode(bytes, { stream: !isLast });
    } catch (cause) {
      const fault = `"${this.file.path}" is not ${this.decoder.encoding} text, on line ${this.position.next} or later.`;
      throw new ConnectorError(`${fault} Set "encoding" to what it is saved in, or "compress_codec".`, { cause });
    }
  }
}
