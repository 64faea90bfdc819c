import { Readable } from "node:stream";
import { crc32 } from "node:zlib";
import { ConnectorError } from "@outfall/connector-api";
import { readBytes } from "../compression/codecs.ts";
import { type Input, type InputPosition, unreadable } from "../core/input.ts";
import type { ReadOptions } from "../core/options.ts";
import { type Decode, isUtf8, loadCharsetDecoder } from "./charset.ts";
import { type LineBreaks, lineBreaksOf } from "./search.ts";

/** The mark is kept in the decoded text, so that text offsets in a UTF-8 input equal byte offsets. */
const BYTE_ORDER_MARK = "\ufeff";

/** Whether a position's offset is also a byte offset, so that reading can start there. */
export function isSeekable(input: Input, options: ReadOptions): boolean {
  return !input.compression && !input.stream && isUtf8(options.encoding);
}

/** Whether the input still starts with the text that was read up to this position. */
export async function isUnchangedUpTo(input: Input, options: ReadOptions, position: InputPosition): Promise<boolean> {
  const window = new TextWindow(input, options, position);
  return window.skipToStart().finally(() => window.close());
}

/** A sliding window over an input: the text that has been decoded but not yet consumed. */
export class TextWindow {
  text = "";
  isAtEnd = false;
  /** The position at which `text` starts. */
  position: InputPosition;
  readonly breaks: LineBreaks;
  private readonly stream: Readable;
  private readonly chunks: AsyncIterator<Buffer>;
  private decodeNext: Decode | undefined;

  constructor(
    readonly input: Input,
    readonly options: ReadOptions,
    private readonly from?: InputPosition,
  ) {
    const { stamp } = input;
    const canSeek = from?.stamp === stamp && isSeekable(input, options);
    this.position = canSeek ? from : { stamp, next: 1, offset: 0, crc: 0 };
    this.breaks = lineBreaksOf(options.row_delimiter);
    this.stream = Readable.from(readBytes(input, this.position.offset), { highWaterMark: 1 });
    this.chunks = this.stream[Symbol.asyncIterator]();
  }

  /** Moves to `from`. Returns false if the text before that position has changed. Later text may change. */
  async skipToStart(): Promise<boolean> {
    const { from } = this;
    await this.fill();
    if (!from?.offset) {
      if (this.text.startsWith(BYTE_ORDER_MARK)) this.consume(1, this.positionAt(1, 1));
      return true;
    }
    while (this.position.offset < from.offset && this.text !== "") {
      const known = Buffer.from(this.text).toString("utf8", 0, from.offset - this.position.offset);
      this.consume(known.length, this.positionAt(known.length, from.next));
      if (this.text === "") await this.fill();
    }
    const isLineLonger = from.isMidLine && this.breaks.lineEnd(this.text, 0) > 0;
    return this.position.offset === from.offset && this.position.crc === from.crc && !isLineLonger;
  }

  /** At least doubles the text, unless the input ends. Doubling keeps the search for a long record's end linear. */
  async fill(): Promise<void> {
    const wanted = 2 * this.text.length;
    this.decodeNext ??= await loadCharsetDecoder(this.options.encoding);
    while (!this.isAtEnd && this.text.length <= wanted) {
      const { done = false, value } = await this.chunks.next().catch((cause: unknown) => {
        throw unreadable(this.input, cause);
      });
      this.isAtEnd = done;
      this.text += this.decode(this.decodeNext, value);
    }
  }

  /** The position of an index in `text`, which lies on line `next`. `bytes` is the text before it, as UTF-8. */
  positionAt(index: number, next: number, bytes: Buffer = Buffer.from(this.text.slice(0, index))): InputPosition {
    const { stamp, offset, crc } = this.position;
    const isMidLine =
      (this.isAtEnd && index === this.text.length && !this.breaks.endsWithBreak(this.text)) || undefined;
    return { stamp, next, offset: offset + bytes.length, crc: index > 0 ? crc32(bytes, crc) : crc, isMidLine };
  }

  /** Drops the first `length` characters. `end` must be the result of `positionAt(length)`. */
  consume(length: number, end: InputPosition): void {
    this.position = end;
    this.text = this.text.slice(length);
  }

  close(): void {
    this.stream.destroy();
  }

  private decode(decodeNext: Decode, bytes: Buffer | undefined): string {
    try {
      return decodeNext(bytes);
    } catch (cause) {
      const fault = `"${this.input.name}" is not ${this.options.encoding.toLowerCase()} text`;
      const advice = `Set "encoding" to the file's encoding, or "compress_codec" if the file is compressed.`;
      throw new ConnectorError(`${fault}, on line ${this.position.next} or later. ${advice}`, { cause });
    }
  }
}
