import { promisify } from "node:util";
import { gzip } from "node:zlib";
import type { WriteOptions } from "../core/options.ts";
import type { OutputFormat } from "../core/output.ts";
import type { CharsetEncoder } from "./charset.ts";

const FLUSH_BYTES = 256 * 1024;
const STRING_OVERHEAD = 32;

/** The shared part of the formats that write one line for each row: line breaks, header, encoding and gzip. */
export function lineOutput(
  options: WriteOptions,
  charset: CharsetEncoder,
  extension: string,
  header?: string,
): Omit<OutputFormat<string>, "encode"> {
  const { row_delimiter: lineBreak } = options;
  const isGzip = options.compress_codec === "gzip";
  return {
    extension: isGzip ? `${extension}.gz` : extension,
    flushBytes: FLUSH_BYTES,
    sizeOf: (line) => line.length + STRING_OVERHEAD,
    createSerializer() {
      const encode = charset.start();
      let start = header === undefined ? "" : header + lineBreak;
      const serialize = async (lines: readonly string[]): Promise<Uint8Array> => {
        if (lines.length === 0) return Buffer.alloc(0);
        const bytes = encode(start + lines.join(lineBreak) + lineBreak);
        start = "";
        // Concatenated gzip members form a valid gzip file, so no compressor has to stay open for each partition.
        return isGzip ? promisify(gzip)(bytes) : bytes;
      };
      return { serialize };
    },
  };
}
