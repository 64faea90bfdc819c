import { gzipSync } from "node:zlib";
import { ByteWriter, ParquetWriter } from "hyparquet-writer";
import { loadZstdCompressor } from "../compression/codecs.ts";
import { findColumn, holdsKind } from "../core/columns.ts";
import { optionError, type WriteOptions } from "../core/options.ts";
import { encodeCells, type OutputColumn, type OutputFormat, type Serializer } from "../core/output.ts";
import { joinedFooter } from "./joined-footer.ts";
import { TEXT_TYPES_KEY } from "./text-types.ts";
import { type TypeChoices, textTypesOf, toParquet } from "./write-types.ts";

/** One flush is one row group. */
const FLUSH_BYTES = 8 * 1024 * 1024;
const VALUE_OVERHEAD = 24;
const CODECS = { none: "UNCOMPRESSED", gzip: "GZIP", zstd: "ZSTD", snappy: "SNAPPY" } as const;

export async function parquetOutput(
  options: WriteOptions,
  columns: readonly OutputColumn[],
): Promise<OutputFormat<unknown[]>> {
  const decimals = decimalTypes(options, columns);
  const { parquet_timestamp_unit: unit, parquet_time_type: time } = options;
  const parts = columns.map(({ name, type }) => toParquet(name, type, { unit, time, decimal: decimals.get(name) }));
  const converters = parts.map((part) => part.convert);
  const schema = [{ name: "root", num_children: parts.length }, ...parts.flatMap((part) => part.schema)];
  const textTypes = textTypesOf(schema);
  const kvMetadata = textTypes.length > 0 ? [{ key: TEXT_TYPES_KEY, value: JSON.stringify(textTypes) }] : undefined;
  // hyparquet-writer's dictionary encoding treats 0 and -0 as the same value.
  const encodings = parts.map(({ schema }) =>
    schema.some(({ type }) => type === "FLOAT" || type === "DOUBLE") ? ("PLAIN" as const) : undefined,
  );
  const zstd = options.compress_codec === "zstd" ? await loadZstdCompressor() : undefined;
  const compressors = { GZIP: (page: Uint8Array) => gzipSync(page), ZSTD: zstd };
  const codec = CODECS[options.compress_codec];

  function createSerializer(): Serializer<unknown[]> {
    const bytes = new ByteWriter();
    const writer = new ParquetWriter({ writer: bytes, schema, codec, compressors, kvMetadata });
    const serialize = async (rows: readonly unknown[][], isLast: boolean): Promise<Uint8Array> => {
      const columnData = columns.map(({ name }, index) => ({
        name,
        encoding: encodings[index],
        data: rows.map((row) => row[index]),
      }));
      if (rows.length > 0) await writer.write({ columnData, rowGroupSize: rows.length });
      if (isLast) await writer.finish();
      // `ByteWriter` tracks the file offset separately from its buffer, so the buffer can be returned and replaced.
      const written = new Uint8Array(bytes.buffer, 0, bytes.index);
      const { buffer, view, index } = new ByteWriter();
      Object.assign(bytes, { buffer, view, index });
      return written;
    };
    return { serialize };
  }

  return {
    extension: "parquet",
    flushBytes: FLUSH_BYTES,
    encode: (row) => encodeCells(row, columns, converters),
    sizeOf,
    createSerializer,
    joiner: {
      createPartSerializer: createSerializer,
      tail: (joined, ends) => (ends.length === 0 ? createSerializer().serialize([], true) : joinedFooter(joined, ends)),
    },
  };
}

function decimalTypes(options: WriteOptions, columns: readonly OutputColumn[]): Map<string, TypeChoices["decimal"]> {
  const option = "parquet_decimal_types";
  const decimals = columns.filter(({ type }) => holdsKind(type, ["decimal"]));
  const entries = Object.entries(options[option] ?? {}).map(([written, type]) => {
    const { name } = findColumn(decimals, written, option, "The files have no decimal column");
    if (type.kind === "decimal") return [name, type] as const;
    throw optionError(option, `The type of "${written}" is not a decimal.`, 'Write it like "decimal(18, 2)".');
  });
  return new Map(entries);
}

function sizeOf(value: unknown): number {
  if (typeof value === "string" || value instanceof Uint8Array) return VALUE_OVERHEAD + value.length;
  if (typeof value !== "object" || value === null) return VALUE_OVERHEAD;
  return Object.values(value).reduce((sum: number, item) => sum + sizeOf(item), VALUE_OVERHEAD);
}
