import { inspect } from "node:util";
import type { Column, Value } from "@outfall/connector-api";
import { isValueError } from "@outfall/connector-api";
import { columnBatch, consecutiveOrigin, Vector } from "@outfall/connector-api/bytes";
import type { JsonReader } from "@outfall/connector-api/values";
import { indexOfName } from "@outfall/connector-api/values";
import { type FileMetaData, parquetMetadataAsync, parquetSchema } from "hyparquet";
import { namesOf, plainFields } from "../core/columns.ts";
import type { Scratch } from "../core/input.ts";
import { type Input, type InputFormat, type InputReader, inputChanged, unreadable } from "../core/input.ts";
import type { ReadOptions } from "../core/options.ts";
import { BatchBuilder } from "../values/batch-builder.ts";
import type { CellReaders } from "../values/cell-readers.ts";
import { isSameType, loadCellReaders, type TypedField, typedReader, withNullText } from "../values/cell-readers.ts";
import { mergeFields, nullAsText } from "../values/merge-types.ts";
import { isExtraColumn, matchColumns, RowReader, withUnset } from "../values/row-reader.ts";
import { type Cells, ColumnReader } from "./column-reader.ts";
import type { ParquetField } from "./read-types.ts";
import { bareMetadata, bareName, fieldsOf } from "./read-types.ts";
import { type ColumnValues, fitsInMemory, spill } from "./spill.ts";

const BATCH_BYTES = 1024 * 1024;
const BATCH_ROWS = 4000;
const SCALAR_BYTES = 8;

interface Footer {
  /** The result of `bareMetadata`. */
  readonly metadata: FileMetaData;
  readonly fields: readonly ParquetField[];
}

interface Records {
  /** The number of rows in the input before the first of these records. */
  readonly first: number;
  /** The cells of each column. The records are those from `start` to `end`. */
  readonly values: readonly Cells[];
  readonly start: number;
  readonly end: number;
  readonly bytes: number;
}

/** A cell of a vector, among the raw values of a record. */
class Finished {
  constructor(readonly value: Value) {}
}

export const parquetInput: InputFormat = {
  inspect: (input) => readColumns(input),

  async findAllColumns(known, inputs) {
    let columns = known;
    for await (const input of inputs) {
      const own = await readColumns(input);
      // A file that shares no column is from another table. The reader refuses it.
      if (own.some(({ name }) => indexOfName(name, namesOf(known)) >= 0)) columns = mergeFields(columns, own);
    }
    return columns.map(nullAsText);
  },

  async createDecoder(options, table) {
    const cellReaders = await loadCellReaders(options, table.columns);
    const { columns } = table;
    return {
      async *read(input, from) {
        if (from && from.next > 1 && from.stamp !== input.stamp) throw inputChanged(input);
        const opened = await input.open();
        try {
          const footer = await readFooter(input, opened);
          const fields = matchColumns(columns, namesOf(footer.fields), input, options, !options.schema).map(
            (at) => footer.fields[at],
          );
          const wanted = fields.flatMap((field, index) => {
            const { type } = columns[index] as Column;
            const isPlain = field && isSameType(field.type, type) && !(options.null_format && type.kind === "string");
            return field ? { name: field.name, form: isPlain ? field.form : undefined } : [];
          });
          const indexes = fields.map((field) => wanted.findIndex(({ name }) => name === field?.name));
          const readers = columns.map((column, index) => cellReader(fields[index], column, cellReaders, options));
          const inRecords = readers.map(
            (read): JsonReader =>
              (raw) =>
                raw instanceof Finished ? raw.value : read(raw),
          );
          const reader = new RowReader(columns, inRecords, asText, input, cellReaders);
          // A column that only other files have must not erase what the target holds.
          const isUnset = columns.map((column, index) => !fields[index] && !isExtraColumn(column, input));

          const vectorsOf = columns.map((column, index) => {
            if (fields[index]) return vectorReader(indexes[index] as number, readers[index] as JsonReader);
            const value = isUnset[index] ? undefined : input.extraValue(column.name, cellReaders.fromText(column));
            return ({ start, end }: Records) => Vector.ofValues(new Array(end - start).fill(value));
          });

          const skipped = (from?.next ?? 1) - 1;
          for await (const records of readBatches(input, opened, footer.metadata, wanted, skipped)) {
            const { first, values, start, end, bytes: inputBytes } = records;
            const position = { stamp: input.stamp, next: first + end - start + 1, offset: 0, crc: 0 };
            const vectors = vectorsOf.map((read) => read(records));
            if (vectors.every((vector) => vector !== undefined)) {
              const origin = consecutiveOrigin(input.name, "row", first + 1, end - start);
              yield { type: "rows", batch: columnBatch(vectors, end - start, { origin }), position, inputBytes };
              continue;
            }
            const batch = new BatchBuilder(input, "row");
            for (let index = start; index < end; index++) {
              const cells = values.map((column) =>
                column instanceof Vector ? new Finished(column.value(index)) : column[index],
              );
              batch.add(first + index - start + 1, withUnset(reader.read(cells, indexes), isUnset));
            }
            yield { ...batch.finish(position), inputBytes };
          }
        } finally {
          await opened.close();
        }
      },
    };
  },
};

/** The function returns nothing if the column has a bad value. The records are then read one by one, to report it. */
function vectorReader(index: number, read: JsonReader): (records: Records) => Vector | undefined {
  const orNull = (raw: unknown): Value => ((raw ?? null) === null ? null : read(raw));
  return ({ values, start, end }) => {
    const raw = values[index] ?? [];
    if (raw instanceof Vector) return raw.slice(start, end);
    try {
      return Vector.ofValues(Array.from({ length: end - start }, (_, row) => orNull(raw[start + row])));
    } catch (error) {
      if (!isValueError(error)) throw error;
      return undefined;
    }
  };
}

async function readColumns(input: Input): Promise<Column[]> {
  const opened = await input.open();
  return plainFields((await readFooter(input, opened).finally(() => opened.close())).fields);
}

function cellReader(
  field: TypedField | undefined,
  column: Column,
  readers: CellReaders,
  options: ReadOptions,
): JsonReader {
  if (field?.type.kind !== "string" || !options.null_format) return typedReader(field, column, readers);
  const orNull = withNullText((text) => text as Value, options);
  return typedReader({ ...field, read: (raw) => orNull(field.read(raw)) }, column, readers);
}

function asText(raw: unknown): string {
  if (raw instanceof Uint8Array) return Buffer.from(raw).toString();
  if (typeof raw !== "object") return String(raw);
  return inspect(raw, { depth: null, maxArrayLength: null, maxStringLength: null });
}

async function readFooter(input: Input, opened: InputReader): Promise<Footer> {
  const { bytes: byteLength } = input;
  const slice = async (start: number, end = byteLength): Promise<ArrayBuffer> =>
    (await opened.read(start, end - start)).buffer;
  try {
    const metadata = await parquetMetadataAsync({ byteLength, slice });
    return { fields: fieldsOf(metadata), metadata: bareMetadata(metadata) };
  } catch (cause) {
    throw unreadable(input, cause, "Parquet");
  }
}

async function* readBatches(
  input: Input,
  opened: InputReader,
  metadata: FileMetaData,
  wanted: readonly Pick<ParquetField, "name" | "form">[],
  skipped: number,
): AsyncGenerator<Records> {
  const root = parquetSchema(metadata);
  const nodes = wanted.flatMap(
    ({ name }) => root.children.find(({ element }) => element.name === bareName(name)) ?? [],
  );
  let scratch: Scratch | undefined;
  let groupEnd = 0;
  try {
    for (const group of metadata.row_groups) {
      let first = groupEnd;
      groupEnd += Number(group.num_rows);
      if (groupEnd <= skipped) continue;
      const chunks = group.columns.flatMap(({ meta_data }) => meta_data ?? []);
      scratch?.close();
      scratch = undefined;
      if (!fitsInMemory(nodes.length, groupEnd - first)) scratch = input.openScratch?.();
      const readers: ColumnValues[] = [];
      for (const [index, node] of nodes.entries()) {
        const reader = new ColumnReader(opened, root, node, chunks, wanted[index]?.form);
        readers.push(scratch ? await spill(reader, scratch, nodes.length) : reader);
      }
      while (first < groupEnd) {
        let count = Math.min(BATCH_ROWS, (first < skipped ? skipped : groupEnd) - first);
        for (const reader of readers) count = await reader.load(count);
        if (count === 0) throw new Error("it has fewer rows than its metadata says");
        const columns = readers.map((reader) => reader.take(count));
        if (first >= skipped) yield* inBatches(columns, first, count);
        first += count;
      }
    }
  } catch (cause) {
    throw unreadable(input, cause, "Parquet");
  } finally {
    scratch?.close();
  }
}

/** Limits a batch by the size of its decoded values. A small page can repeat one long dictionary value in every row. */
function* inBatches(values: readonly Cells[], first: number, count: number): Generator<Records> {
  const sizes = new Float64Array(count);
  for (const column of values) addSizes(column, sizes);
  for (let start = 0, end = 0; start < count; start = end) {
    let bytes = 0;
    for (; end < count && bytes < BATCH_BYTES; end++) bytes += sizes[end] as number;
    yield { first: first + start, values, start, end, bytes };
  }
}

function addSizes(column: Cells, sizes: Float64Array): void {
  for (let row = 0; row < sizes.length; row++)
    (sizes[row] as number) += column instanceof Vector ? column.end(row) - column.start(row) : sizeOf(column[row]);
}

function sizeOf(raw: unknown): number {
  if (raw instanceof Uint8Array) return raw.length;
  if (typeof raw !== "object" || raw === null) return SCALAR_BYTES;
  let bytes = 0;
  for (const part of Array.isArray(raw) ? raw : Object.values(raw)) bytes += sizeOf(part);
  return bytes;
}
