import {
  type Column,
  type Field,
  type FormatRecord,
  isOptionsError,
  isValueError,
  optionError,
  type Row,
  type Value,
} from "@outfall/connector-api";
import { formatType, indexOfName, jsonToText } from "@outfall/connector-api/values";
import { readBytes } from "../compression/codecs.ts";
import { REWINDABLE_BYTES } from "../compression/rewindable.ts";
import { declaredColumns, namesOf, textColumns } from "../core/columns.ts";
import type { Format } from "../core/format.ts";
import { type Input, type InputFacts, type InputFormat, inputChanged, unreadable } from "../core/input.ts";
import type { ReadOptions } from "../core/options.ts";
import { loadObjectReader } from "../json/objects.ts";
import { type BadRow, BatchBuilder, type PartialRow } from "../values/batch-builder.ts";
import { isNested, loadCellReaders, typedReader } from "../values/cell-readers.ts";
import { mergeFields, nullAsText } from "../values/merge-types.ts";
import { isExtraColumn, matchColumns, RowReader, withUnset } from "../values/row-reader.ts";

const BATCH_ROWS = 2000;
const BATCH_BYTES = 1024 * 1024;
const SCALAR_BYTES = 8;
/** More keys than this are data, such as ids. The records that have the others are bad rows. */
const MAX_COLUMNS = 10_000;

export type Records = NonNullable<Format["records"]>;
type ReadRecord = (record: FormatRecord) => PartialRow | BadRow;

/** One pass over the records of a file or a message. */
export class Scan {
  /** Known from the first record on, if the format has a schema. */
  fields: readonly Field[] | undefined;
  bytes = 0;

  constructor(
    private readonly source: Records,
    private readonly chunks: AsyncIterable<Buffer> | Iterable<Buffer>,
  ) {}

  async *records(): AsyncGenerator<FormatRecord> {
    const { format, options } = this.source;
    const bytes = this.counted();
    const declare = (fields: readonly Field[]): void => {
      this.fields = fields;
    };
    try {
      yield* format.read?.(bytes, { options, declare }) ?? [];
    } finally {
      await bytes.return(undefined);
    }
  }

  /** The declared columns, or else the keys of the records in about the first `maxBytes`. */
  async columns(maxBytes = Infinity): Promise<readonly Field[]> {
    const names: string[] = [];
    const seen = new Set<string>();
    for await (const record of this.records()) {
      if (this.fields) break;
      for (const key of isValueError(record) ? [] : Object.keys(record)) {
        if (!seen.has(key) && indexOfName(key, names) < 0) names.push(key);
        seen.add(key);
      }
      if ((names.length > 0 && this.bytes > maxBytes) || seen.size > MAX_COLUMNS) break;
    }
    return this.fields ?? textColumns(names);
  }

  private async *counted(): AsyncGenerator<Buffer> {
    for await (const chunk of this.chunks) {
      this.bytes += chunk.length;
      yield chunk;
    }
  }
}

/** The result makes the reader for the records of one input, which has these `fields`. */
export async function loadRecordReader(
  options: ReadOptions,
  columns: readonly Column[],
): Promise<(input: InputFacts & Pick<Input, "option">, fields?: readonly Field[]) => ReadRecord> {
  const cells = await loadCellReaders(options, columns);
  const objectReaderFor = await loadObjectReader(options, { columns });

  function rowReader(input: InputFacts & Pick<Input, "option">, fields: readonly Field[]): ReadRecord {
    const indexes = matchColumns(columns, namesOf(fields), input, options, !options.schema);
    const readers = columns.map((column, at) => {
      const field = fields[indexes[at] as number];
      return typedReader(field && { type: field.type, read: (value) => value as Value }, column, cells);
    });
    const reader = new RowReader(columns, readers, jsonToText, input, cells);
    const isUnset = columns.map((column, at) => indexes[at] === -1 && !isExtraColumn(column, input));
    const read = (row: FormatRecord): Row | BadRow => reader.read(row as Row, indexes);
    return isUnset.includes(true) ? (row) => withUnset(read(row), isUnset) : read;
  }

  return (input, fields) => {
    const objects = objectReaderFor(input);
    const read: ReadRecord = fields ? rowReader(input, fields) : (object) => objects.readPartial(object);
    return (record) => (isValueError(record) ? { reason: record.message } : read(record));
  };
}

/** A resumed read parses its input from the start, and skips the records that it has given before. */
export function recordInput(source: Records): InputFormat {
  async function columnsOf(
    input: Input,
    maxBytes: number,
    { file_format_type: name }: ReadOptions,
  ): Promise<readonly Field[]> {
    return new Scan(source, readBytes(input)).columns(maxBytes).catch((cause: unknown) => {
      throw unreadable(input, cause, name);
    });
  }

  return {
    async inspect(input, options) {
      const declared = declaredColumns(options);
      const found = declared ?? (await columnsOf(input, 0, options));
      return found.length > 0 ? found : undefined;
    },

    async findAllColumns(known, inputs, options) {
      let columns = known;
      for await (const input of inputs) {
        const own = await columnsOf(input, input.isReadOnce ? REWINDABLE_BYTES / 2 : Infinity, options);
        requireSameNesting(columns, own, input);
        columns = mergeFields(columns, own);
        if (input.isReadOnce) break;
      }
      return columns.map(nullAsText);
    },

    async createDecoder(options, table) {
      const readerFor = await loadRecordReader(options, table.columns);
      return {
        async *read(input, from) {
          const { stamp } = input;
          const first = from?.next ?? 1;
          if (first > 1 && from?.stamp !== stamp) throw inputChanged(input);
          const scan = new Scan(source, readBytes(input));
          let read: ReadRecord | undefined;
          let batch = new BatchBuilder(input, "row");
          let [next, count, bytes] = [1, 0, 0];
          try {
            for await (const record of scan.records()) {
              if (next++ < first) continue;
              read ??= readerFor(input, scan.fields);
              batch.add(next - 1, read(record));
              bytes += sizeOf(record);
              if (++count < BATCH_ROWS && bytes < BATCH_BYTES) continue;
              yield batch.finish({ stamp, next, offset: 0, crc: 0 });
              [batch, count, bytes] = [new BatchBuilder(input, "row"), 0, 0];
            }
          } catch (cause) {
            throw isOptionsError(cause) ? cause : unreadable(input, cause, options.file_format_type);
          }
          if (count > 0) yield batch.finish({ stamp, next, offset: 0, crc: 0 });
        },
      };
    },
  };
}

/** The decoded size, because a small compressed block can hold very long values. */
function sizeOf(value: unknown): number {
  if (typeof value === "string" || value instanceof Uint8Array) return value.length;
  if (typeof value !== "object" || value === null) return SCALAR_BYTES;
  let bytes = 0;
  for (const part of Array.isArray(value) || value instanceof Map ? value : Object.values(value)) bytes += sizeOf(part);
  return bytes;
}

/** Merging would turn the nested values into JSON text. */
function requireSameNesting(known: readonly Field[], own: readonly Field[], input: Input): void {
  for (const { name, type } of own) {
    const earlier = known[indexOfName(name, namesOf(known))]?.type ?? type;
    if (earlier.kind === "null" || type.kind === "null" || isNested(earlier) === isNested(type)) continue;
    const message = `The column "${name}" is ${formatType(type)} in "${input.name}", and ${formatType(earlier)} in an earlier file.`;
    throw optionError(input.option, message, "Read these files separately.");
  }
}
