import type { RowBatch } from "@outfall/connector-api";
import { ByteWriter } from "@outfall/connector-api/bytes";
import { COMPRESSED_ENDINGS, loadCompressor } from "../compression/codecs.ts";
import type { WriteOptions } from "../core/options.ts";
import type { OutputFormat, Serializer } from "../core/output.ts";
import { type CharsetEncoder, isUtf8 } from "./charset.ts";

/** A large batch gives a piece of this size, which is then written without another copy. */
const FLUSH_BYTES = 256 * 1024;

/** Appends one row as UTF-8, without a line break. Throws `ValueError`. */
export type WriteRow = (out: ByteWriter, index: number) => void;

/** The shared part of the formats that write one line for each row: line breaks, header, encoding and compression. */
export async function lineOutput(
  options: WriteOptions,
  charset: CharsetEncoder,
  extension: string,
  rowsOf: (batch: RowBatch) => WriteRow,
  header?: string,
): Promise<OutputFormat<Buffer>> {
  const { row_delimiter: lineBreak, compress_codec: codec } = options;
  const compress = await loadCompressor(codec);
  const isRecoded = !isUtf8(options.encoding);

  function createSerializer(isPart = false): Serializer<Buffer> {
    const encode = charset.start();
    // An encoder puts any byte order mark before its first text, and only the start of a file may have the mark.
    if (isPart) encode("");
    let start = isPart ? undefined : header === undefined ? "" : header + lineBreak;
    return {
      async serialize(pieces, isLast) {
        if (pieces.length === 0 && !(isLast && start !== undefined)) return Buffer.alloc(0);
        const head = encode(start ?? "");
        start = undefined;
        const all = isRecoded ? pieces.map((piece) => encode(String(piece))) : pieces;
        return compress(head.length === 0 && all.length === 1 ? (all[0] as Buffer) : Buffer.concat([head, ...all]));
      },
    };
  }

  return {
    extension: extension + (COMPRESSED_ENDINGS[codec] ?? ""),
    flushBytes: FLUSH_BYTES,
    open: linesOf(rowsOf, lineBreak),
    createSerializer,
    joiner: { head: () => createSerializer().serialize([], true), createPartSerializer: () => createSerializer(true) },
  };
}

/** All writers of a thread share this memory, because a piece is copied out at once. */
const out = new ByteWriter();

export function linesOf(rowsOf: (batch: RowBatch) => WriteRow, lineBreak: string): OutputFormat<Buffer>["open"] {
  const ending = ByteWriter.of(lineBreak);
  return (batch) => {
    const writeRow = rowsOf(batch);
    return (indexes, onBadRow) => {
      let rows = 0;
      out.length = 0;
      for (let at = 0; at < indexes.length; at++) {
        const start = out.length;
        try {
          writeRow(out, indexes[at] as number);
          out.append(ending);
          rows++;
        } catch (error) {
          out.length = start;
          onBadRow(indexes[at] as number, error);
        }
      }
      return { encoded: out.toBuffer(), rows, bytes: out.length };
    };
  };
}
