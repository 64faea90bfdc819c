// hyparquet-writer's public functions need a JavaScript value for each cell. So this file builds the pages, with the
// library's internal modules for levels and headers. package.json pins the exact version.
import { ByteWriter as CellWriter } from "@outfall/connector-api/bytes";
import type { CompressionCodec } from "hyparquet";
import { ByteWriter, type ParquetWriter } from "hyparquet-writer";
import { writePageHeader } from "hyparquet-writer/src/datapage.js";
import { writeRleBitPackedHybrid } from "hyparquet-writer/src/encoding.js";
import type { Entries } from "./entries.ts";
import { ValueList } from "./value-list.ts";
import type { Leaf } from "./write-types.ts";

type ColumnChunk = ParquetWriter["row_groups"][number]["columns"][number];
type PageHeader = Parameters<typeof writePageHeader>[1];

const PAGE_BYTES = 1024 * 1024;

// All chunks of a thread are built in this memory. New buffers of that size would cause many full garbage collections.
const joined = new CellWriter();
const out = new ByteWriter();

export interface Compression {
  readonly codec: CompressionCodec;
  compress(page: Uint8Array): Uint8Array;
}

/** Appends one leaf's part of a row group to the file, and returns its metadata. */
export function writeChunk(
  file: ByteWriter,
  leaf: Leaf,
  parts: readonly Entries[],
  { codec, compress }: Compression,
): ColumnChunk {
  const entries = parts.reduce((sum, { definitions }) => sum + definitions.length, 0);
  joined.length = 0;
  for (const { values } of parts) joined.bytes(values);
  const all = ValueList.of(joined.buffer.subarray(0, joined.length), leaf, entries);
  const isBoolean = leaf.element.type === "BOOLEAN";
  const dictionary = isBoolean ? undefined : all.toDictionary();
  const encoding = dictionary ? "RLE_DICTIONARY" : "PLAIN";
  const start = file.offset;
  let savedBytes = 0;

  function writePage(page: Uint8Array, header: Omit<PageHeader, `${string}_page_size`>): void {
    const compressed = compress(page);
    writePageHeader(file, { ...header, uncompressed_page_size: page.length, compressed_page_size: compressed.length });
    file.appendBytes(compressed);
    savedBytes += page.length - compressed.length;
  }

  if (dictionary) {
    const { bytes, count } = dictionary.values;
    writePage(bytes, { type: "DICTIONARY_PAGE", dictionary_page_header: { num_values: count, encoding: "PLAIN" } });
  }
  const dataStart = file.offset;
  let first = 0;
  for (const page of inPages(parts)) {
    const definitions = Buffer.concat(page.map((part) => part.definitions));
    const from = all.starts[first] as number;
    const to = page.reduce((end, { values }) => end + values.length, from);
    const end = all.starts.indexOf(to, first);
    Object.assign(out, { index: 0, offset: 0 });
    if (leaf.maxRepetition > 0)
      writeLevels(out, Buffer.concat(page.map((part) => part.repetitions)), leaf.maxRepetition);
    writeLevels(out, definitions, leaf.maxDefinition);
    if (dictionary) {
      const width = bitsOf(Math.max(1, dictionary.values.count - 1));
      out.appendUint8(width);
      writeRleBitPackedHybrid(out, dictionary.indexes.subarray(first, end), width);
    } else out.appendBytes(isBoolean ? packBits(all.bytes.subarray(from, to)) : all.bytes.subarray(from, to));
    writePage(out.getBytes(), {
      type: "DATA_PAGE",
      data_page_header: {
        num_values: definitions.length,
        encoding,
        definition_level_encoding: "RLE",
        repetition_level_encoding: "RLE",
      },
    });
    first = end;
  }
  return {
    file_offset: BigInt(start),
    meta_data: {
      type: leaf.element.type as NonNullable<Leaf["element"]["type"]>,
      encodings: dictionary ? ["PLAIN", "RLE", "RLE_DICTIONARY"] : ["PLAIN", "RLE"],
      path_in_schema: leaf.path,
      codec,
      num_values: BigInt(entries),
      total_compressed_size: BigInt(file.offset - start),
      total_uncompressed_size: BigInt(file.offset - start + savedBytes),
      data_page_offset: BigInt(dataStart),
      dictionary_page_offset: dictionary && BigInt(start),
      statistics: { null_count: BigInt(entries - all.count), ...(dictionary?.values ?? all).range() },
    },
  };
}

function* inPages(parts: readonly Entries[]): Generator<readonly Entries[]> {
  for (let start = 0, end = 0; start < parts.length; start = end) {
    for (let bytes = 0; end < parts.length && bytes < PAGE_BYTES; end++) bytes += (parts[end] as Entries).values.length;
    yield parts.slice(start, end);
  }
}

function writeLevels(out: ByteWriter, levels: Uint8Array, highest: number): void {
  const encoded = new ByteWriter();
  out.appendUint32(writeRleBitPackedHybrid(encoded, levels, bitsOf(highest)));
  out.appendBytes(encoded.getBytes());
}

function bitsOf(highest: number): number {
  return 32 - Math.clz32(highest);
}

function packBits(flags: Uint8Array): Uint8Array {
  const packed = new Uint8Array(Math.ceil(flags.length / 8));
  for (let at = 0; at < flags.length; at++)
    packed[at >> 3] = (packed[at >> 3] as number) | ((flags[at] as number) << (at & 7));
  return packed;
}
