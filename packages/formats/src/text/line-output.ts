import { loadCompressor } from "../compression/codecs.ts";
import type { WriteOptions } from "../core/options.ts";
import type { OutputFormat, Serializer } from "../core/output.ts";
import type { CharsetEncoder } from "./charset.ts";

const FLUSH_BYTES = 1024 * 1024;
const STRING_OVERHEAD = 32;
/** Strings are flushed sooner than bytes. A string that waits for long survives into the heap's old generation. */
const STRING_WEIGHT = 4;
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
        if (lines.every((line) => typeof line === "string")) {
          return compress(encode(head + (lines.length > 0 ? lines.join(lineBreak) + lineBreak : "")));
        }
        const parts = lines.map((line) => (typeof line === "string" ? encode(line + lineBreak) : line));
        return compress(Buffer.concat([encode(head), ...parts]));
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
