import { loadCompressor } from "../compression/codecs.ts";
import type { WriteOptions } from "../core/options.ts";
import type { OutputFormat, Serializer } from "../core/output.ts";
import type { CharsetEncoder } from "./charset.ts";

const FLUSH_BYTES = 1024 * 1024;
const STRING_OVERHEAD = 32;
/** Strings are flushed sooner than bytes. A string that waits for long survives into the heap's old generation. */
const STRING_WEIGHT = 4;
/** A longer string may be a large object. V8 maps memory for each of these, and soon moves it to the old generation. */
const JOINED_LENGTH = 48 * 1024;
const ENDINGS: Readonly<Record<string, string>> = { gzip: ".gz", zstd: ".zst" };

/** One line without its line break, or whole lines as UTF-8. */
export type Lines = string | Buffer;

/** The shared part of the formats that write one line for each row: line breaks, header, encoding and compression. */
export async function lineOutput(
  options: WriteOptions,
  charset: CharsetEncoder,
  extension: string,
  header?: string,
): Promise<Omit<OutputFormat<Lines>, "encode">> {
  const { row_delimiter: lineBreak, compress_codec: codec } = options;
  const compress = await loadCompressor(codec);

  function createSerializer(isPart = false): Serializer<Lines> {
    const encode = charset.start();
    // An encoder puts any byte order mark before its first text, and only the start of a file may have the mark.
    if (isPart) encode("");
    let start = isPart ? undefined : header === undefined ? "" : header + lineBreak;
    return {
      async serialize(lines, isLast) {
        if (lines.length === 0 && !(isLast && start !== undefined)) return Buffer.alloc(0);
        const head = start ?? "";
        start = undefined;
        return compress(Buffer.concat([encode(head), ...toBuffers(lines, lineBreak, encode)]));
      },
    };
  }

  return {
    extension: extension + (ENDINGS[codec] ?? ""),
    flushBytes: FLUSH_BYTES,
    sizeOf: (line) => (typeof line === "string" ? STRING_WEIGHT * (line.length + STRING_OVERHEAD) : line.length),
    createSerializer,
    joiner: { head: () => createSerializer().serialize([], true), createPartSerializer: () => createSerializer(true) },
  };
}

/** Encodes many strings with one call, which is much faster than a call for each. */
function toBuffers(lines: readonly Lines[], lineBreak: string, encode: (text: string) => Buffer): Buffer[] {
  const buffers: Buffer[] = [];
  let text = "";
  function flushText(): void {
    if (text !== "") buffers.push(encode(text));
    text = "";
  }
  for (const line of lines) {
    if (typeof line === "string") {
      text += line + lineBreak;
      if (text.length >= JOINED_LENGTH) flushText();
    } else {
      flushText();
      buffers.push(line);
    }
  }
  flushText();
  return buffers;
}
