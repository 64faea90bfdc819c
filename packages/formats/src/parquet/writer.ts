import { gzipSync } from "node:zlib";
import { optionError } from "@outfall/connector-api";
import { type ByteWriter as Piece, returnWriter } from "@outfall/connector-api/bytes";
import { howToSet } from "@outfall/connector-api/options";
import { ByteWriter, ParquetWriter } from "hyparquet-writer";
import { loadZstdCompressor } from "../compression/codecs.ts";
import { findColumn, holdsKind } from "../core/columns.ts";
import type { WriteOptions } from "../core/options.ts";
import type { OutputColumn, OutputFormat, Serializer } from "../core/output.ts";
import { countByte } from "../text/find-byte.ts";
import { type Compression, writeChunk } from "./column-chunk.ts";
import type { Entries } from "./entries.ts";
import { entriesOf, entryEncoder } from "./entries.ts";
import { joinedFooter } from "./joined-footer.ts";
import { TEXT_TYPES_KEY } from "./text-types.ts";
import { type TypeChoices, textTypesOf, toParquet } from "./write-types.ts";

/** One flush is one row group. */
const FLUSH_BYTES = 8 * 1024 * 1024;
/** A row group gets this much more room than the one before it took. */
const SPARE_ROOM = 1.125;
const CODECS = { none: "UNCOMPRESSED", gzip: "GZIP", zstd: "ZSTD", snappy: "SNAPPY" } as const;

export async function parquetOutput(
  options: WriteOptions,
  columns: readonly OutputColumn[],
): Promise<OutputFormat<Piece>> {
  const decimals = decimalTypes(options, columns);
  const { parquet_timestamp_unit: unit, parquet_time_type: time, parquet_uuid_type: uuid } = options;
  const parts = columns.map((column) => ({
    ...column,
    ...toParquet(column.name, column.type, { unit, time, uuid, decimal: decimals.get(column.name) }),
  }));
  const leaves = parts.flatMap((part) => part.leaves);
  const schema = [{ name: "root", num_children: parts.length }, ...parts.flatMap((part) => part.schema)];
  const textTypes = textTypesOf(schema);
  const kvMetadata = textTypes.length > 0 ? [{ key: TEXT_TYPES_KEY, value: JSON.stringify(textTypes) }] : undefined;
  const compression = {
    codec: CODECS[options.compress_codec],
    compress: await loadPageCompressor(options.compress_codec),
  };

  function createSerializer(): Serializer<Piece> {
    const bytes = new ByteWriter();
    // The library writes the start of the file and its footer.
    const writer = new ParquetWriter({ writer: bytes, schema, kvMetadata });
    let lastLength = 0;
    const serialize = async (encoded: readonly Piece[], isLast: boolean): Promise<Uint8Array> => {
      const pieces = encoded.map(entriesOf);
      if (pieces.length > 0) {
        bytes.ensure(
          Math.min(
            Math.ceil(SPARE_ROOM * lastLength) || Infinity,
            encoded.reduce((sum, { length }) => sum + length, 0),
          ),
        );
        const chunks = leaves.map((leaf, index) =>
          writeChunk(
            bytes,
            leaf,
            pieces.map((piece) => piece[index] as Entries),
            compression,
          ),
        );
        const rows = BigInt(pieces.reduce((sum, [first]) => sum + countRowsIn(first as Entries), 0));
        const size = chunks.reduce((sum, chunk) => sum + (chunk.meta_data?.total_uncompressed_size ?? 0n), 0n);
        writer.row_groups.push({ columns: chunks, num_rows: rows, total_byte_size: size });
        writer.num_rows += rows;
      }
      for (const piece of encoded) returnWriter(piece);
      if (isLast) await writer.finish();
      // `ByteWriter` tracks the file offset separately from its buffer, so the buffer can be returned and replaced.
      const written = new Uint8Array(bytes.buffer, 0, bytes.index);
      lastLength = written.length;
      const { buffer, view, index } = new ByteWriter();
      Object.assign(bytes, { buffer, view, index });
      return written;
    };
    return { serialize };
  }

  return {
    extension: "parquet",
    flushBytes: FLUSH_BYTES,
    advice: adviceForDecimals(columns.filter(({ name }) => !decimals.has(name))),
    open: entryEncoder(parts),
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

function adviceForDecimals(columns: readonly OutputColumn[]): string | undefined {
  const unscaled = columns.find(({ type }) => type.kind === "decimal" && type.precision === undefined);
  if (!unscaled) return undefined;
  const choice = howToSet("sink", `parquet_decimal_types.${unscaled.name}`, "decimal(18, 2)");
  return `The decimal "${unscaled.name}" has no fixed scale, so it is stored as exact text. To store a number, ${choice}.`;
}

/** Each row starts with the repetition level 0. */
function countRowsIn({ definitions, repetitions }: Entries): number {
  return repetitions.length === 0 ? definitions.length : countByte(repetitions, 0);
}

async function loadPageCompressor(codec: keyof typeof CODECS): Promise<Compression["compress"]> {
  if (codec === "zstd") return loadZstdCompressor();
  if (codec !== "snappy") return codec === "gzip" ? (page) => gzipSync(page) : (page) => page;
  const { preload, compressSync } = await import("compress-utils/snappy/compress");
  await preload();
  return (page) => compressSync(page);
}
