import { inspect } from "node:util";
import { ConnectorError, messageOf, type Value } from "@outfall/connector-api";
import {
  type AsyncBuffer,
  asyncBufferFromFile,
  type FileMetaData,
  parquetMetadataAsync,
  parquetRead,
  parquetSchema,
} from "hyparquet";
import { compressors } from "hyparquet-compressors";
import { converter, loadCellReaders } from "../cells.ts";
import type { InputFile } from "../files.ts";
import { fileChanged, type InputFormat } from "../format.ts";
import { PieceBuilder } from "../piece-builder.ts";
import { RowReader } from "../row-reader.ts";
import { bareMetadata, bareName, EXACT_PARSERS, type Typed, typeOf } from "./parquet-types.ts";
import { placeByName } from "./placement.ts";

/** A row group is decoded whole. */
const MAX_GROUP_BYTES = 1024 ** 3;
const BATCH_BYTES = 1024 * 1024;
const BATCH_ROWS = 1000;

interface OpenFile {
  readonly buffer: AsyncBuffer;
  /** Without the annotations and names that hyparquet cannot follow exactly. */
  readonly metadata: FileMetaData;
  readonly fields: readonly (Typed & { readonly name: string })[];
}

export const parquet: InputFormat = {
  async inspect(file) {
    return (await open(file)).fields.map(({ name, type }) => ({ name, type }));
  },

  async createDecoder(options, table) {
    const cellReaders = await loadCellReaders(options);
    const { columns } = table;
    return {
      async *read(file, from) {
        if (from && from.next > 1 && from.stamp !== file.stamp) throw fileChanged(file);
        const opened = await open(file);
        const names = opened.fields.map(({ name }) => name);
        const fields = placeByName(names, file, table, options).map((place) => opened.fields[place]);
        const wanted = fields.flatMap((field) => field?.name ?? []);
        const places = fields.map((field) => (field ? wanted.indexOf(field.name) : -1));
        const readers = columns.map(({ type }, index): ((raw: unknown) => Value) => {
          const field = fields[index];
          const convert = converter(field?.type ?? type, type, cellReaders);
          return (raw) => convert(field?.read(raw) ?? null);
        });
        const reader = new RowReader(columns, readers, asText, file, cellReaders);

        for await (const { first, records } of readBatches(file, opened, wanted, (from?.next ?? 1) - 1)) {
          const piece = new PieceBuilder(file, "row");
          for (const [index, cells] of records.entries()) piece.add(first + index + 1, reader.read(cells, places));
          yield piece.finish({ stamp: file.stamp, next: first + records.length + 1, offset: 0, crc: 0 });
        }
      },
    };
  },
};

function asText(raw: unknown): string {
  if (raw instanceof Uint8Array) return Buffer.from(raw).toString();
  return typeof raw === "object"
    ? inspect(raw, { depth: null, maxArrayLength: null, maxStringLength: null })
    : String(raw);
}

function open(file: InputFile): Promise<OpenFile> {
  return explained(file, async () => {
    const buffer = await asyncBufferFromFile(file.path);
    const metadata = await parquetMetadataAsync(buffer, { parsers: EXACT_PARSERS });
    const fields = parquetSchema(metadata).children.map((node) => ({ name: node.element.name, ...typeOf(node) }));
    return { buffer, fields, metadata: bareMetadata(metadata) };
  });
}

async function* readBatches(
  file: InputFile,
  { buffer, metadata }: OpenFile,
  columns: string[],
  skipped: number,
): AsyncGenerator<{ first: number; records: unknown[][] }> {
  let rowEnd = 0;
  for (const { num_rows: rowCount, total_byte_size: bytes } of metadata.row_groups) {
    const rowStart = Math.max(skipped, rowEnd);
    rowEnd += Number(rowCount);
    if (rowStart >= rowEnd) continue;
    if (bytes > MAX_GROUP_BYTES) {
      throw new ConnectorError(`"${file.path}" has a row group of more than 1 GiB. Write it with smaller row groups.`);
    }
    let records: unknown[][] = [];
    const onComplete = (rows: unknown[][]): void => {
      records = rows;
    };
    const request = {
      file: buffer,
      metadata,
      columns: columns.map(bareName),
      rowStart,
      rowEnd,
      compressors,
      utf8: false,
      parsers: EXACT_PARSERS,
    };
    await explained(file, () => parquetRead({ ...request, onComplete }));
    if (records.length !== rowEnd - rowStart) throw new ConnectorError(`"${file.path}" lacks rows that it announces.`);

    const size = Math.min(BATCH_ROWS, Math.ceil((BATCH_BYTES * Number(rowCount)) / Math.max(1, Number(bytes))));
    for (let index = 0; index < records.length; index += size) {
      yield { first: rowStart + index, records: records.slice(index, index + size) };
    }
  }
}

async function explained<T>(file: InputFile, action: () => Promise<T>): Promise<T> {
  try {
    return await action();
  } catch (cause) {
    throw new ConnectorError(`"${file.path}" cannot be read as Parquet: ${messageOf(cause)}.`, { cause });
  }
}
