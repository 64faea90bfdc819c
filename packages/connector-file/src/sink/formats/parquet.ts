import { gzipSync } from "node:zlib";
import { ByteWriter, ParquetWriter } from "hyparquet-writer";
import type { FileSinkOptions } from "../config.ts";
import { encodeCells, type OutputColumn, type OutputFormat } from "../format.ts";
import { toParquet } from "./parquet-types.ts";

/** One flush is one row group. */
const FLUSH_BYTES = 8 * 1024 * 1024;
const VALUE_OVERHEAD = 24;
const CODECS = { none: "UNCOMPRESSED", gzip: "GZIP", snappy: "SNAPPY" } as const;

export function parquet(options: FileSinkOptions, columns: readonly OutputColumn[]): OutputFormat<unknown[]> {
  const parts = columns.map(({ name, type }) => toParquet(name, type, options.parquet_timestamp_unit));
  const converters = parts.map((part) => part.convert);
  const schema = [{ name: "root", num_children: parts.length }, ...parts.flatMap((part) => part.schema)];
  // The library's dictionaries take 0 and -0 for one value.
  const encodings = parts.map(({ schema }) =>
    schema.some(({ type }) => type === "FLOAT" || type === "DOUBLE") ? ("PLAIN" as const) : undefined,
  );
  return {
    extension: "parquet",
    flushBytes: FLUSH_BYTES,
    encode: (row) => encodeCells(row, columns, converters),
    sizeOf,
    startFile() {
      const bytes = new ByteWriter();
      const compressors = { GZIP: (page: Uint8Array) => gzipSync(page) };
      const writer = new ParquetWriter({ writer: bytes, schema, codec: CODECS[options.compress_codec], compressors });
      const take = async (rows: readonly unknown[][], isLast: boolean): Promise<Uint8Array> => {
        const columnData = columns.map(({ name }, index) => ({
          name,
          encoding: encodings[index],
          data: rows.map((row) => row[index]),
        }));
        if (rows.length > 0) await writer.write({ columnData, rowGroupSize: rows.length });
        if (isLast) await writer.finish();
        // The writer counts its place in the file apart from the buffer, which can so be handed over and replaced.
        const written = new Uint8Array(bytes.buffer, 0, bytes.index);
        const { buffer, view, index } = new ByteWriter();
        Object.assign(bytes, { buffer, view, index });
        return written;
      };
      return { take };
    },
  };
}

function sizeOf(value: unknown): number {
  if (typeof value === "string" || value instanceof Uint8Array) return VALUE_OVERHEAD + value.length;
  if (typeof value !== "object" || value === null) return VALUE_OVERHEAD;
  return Object.values(value).reduce((sum: number, item) => sum + sizeOf(item), VALUE_OVERHEAD);
}
