// Shared by the formats that have one JSON value on each line: JSON Lines, dead letters and Debezium.

import { type Column, isValueError, optionError, type Row, type RowKind, type Table } from "@outfall/connector-api";
import {
  indexOfName,
  isJsonObject,
  type JsonReader,
  jsonToText,
  matchNames,
  parseJson,
} from "@outfall/connector-api/values";
import { declaredColumns, namesOf, textColumns } from "../core/columns.ts";
import type { Input, InputFacts } from "../core/input.ts";
import type { ReadOptions } from "../core/options.ts";
import { lineRules, readRecords, type TextRecord } from "../text/records.ts";
import type { BadRow, BatchBuilder, PartialRow } from "../values/batch-builder.ts";
import { type CellReaders, loadCellReaders, withNullText } from "../values/cell-readers.ts";
import { RowReader, readsAllColumns, withUnset } from "../values/row-reader.ts";

type Chunks = AsyncIterable<{ readonly records: readonly TextRecord[] }>;

/** Parses a line and returns the result of `use`, or a bad row if either throws `ValueError`. Skips a blank line. */
export function withJson<T>(text: string, use: (json: unknown) => T): { value?: T; bad?: BadRow } {
  try {
    return text.trim() === "" ? {} : { value: use(parseJson(text)) };
  } catch (error) {
    if (!isValueError(error)) throw error;
    const isPartOfDocument = /^\s*([[{]|[\]}],?)\s*$|[,[{]\s*$/.test(text);
    const hint = isPartOfDocument ? "; each record must be complete on a line of its own" : "";
    return { bad: { text, reason: error.message + hint } };
  }
}

/** Without a schema, the columns are the keys of the first object that `pick` returns. */
export async function inspectObjects(
  input: Input,
  options: ReadOptions,
  pick: (json: unknown) => Record<string, unknown> | undefined,
  chunks?: Chunks,
): Promise<readonly Column[] | undefined> {
  const declared = declaredColumns(options);
  if (declared) return declared;
  const { found, firstBad } = await findInLines(input, options, pick, chunks);
  if (!firstBad) return found && textColumns(Object.keys(found));
  throw optionError(
    input.option,
    `"${input.name}" does not start with a row: ${firstBad.reason}.`,
    "Correct the file.",
  );
}

/** The first result of `pick`. Skips bad lines, but gives up after a chunk that has a bad line and no result. */
export async function findInLines<T>(
  input: Input,
  options: ReadOptions,
  pick: (json: unknown) => T | undefined,
  chunks: Chunks = readRecords(input, options, lineRules(options)),
): Promise<{ found?: T; firstBad?: BadRow }> {
  let firstBad: BadRow | undefined;
  for await (const { records } of chunks) {
    for (const { text } of records) {
      const { value: found, bad } = withJson(text, pick);
      if (found !== undefined) return { found };
      firstBad ??= bad;
    }
    if (firstBad) break;
  }
  return { firstBad };
}

/** The JSON object of a row before or after a change. */
export interface RowImage {
  readonly line: number;
  readonly object: unknown;
  readonly kind?: RowKind;
}

/** Adds one row, or the two halves of an update. If one half is bad, both are rejected: half an update loses data. */
export function addImages(
  batch: BatchBuilder,
  images: readonly RowImage[],
  reader: ObjectReader,
  arePartial = false,
): void {
  const results = images.map(({ object }) => (arePartial ? reader.readPartial(object) : reader.read(object)));
  const bad = results.find((result): result is BadRow => "reason" in result);
  for (const [index, { line, kind }] of images.entries()) {
    const result = results[index] as PartialRow | BadRow;
    batch.add(line, bad && !("reason" in result) ? otherHalf(bad, result, reader) : result, kind);
  }
}

function otherHalf({ column, reason }: BadRow, row: PartialRow, { columns }: ObjectReader): BadRow {
  const values = { fields: columns, row: row.map((value) => value ?? null) };
  return { column, reason: `in the other half of its update, ${reason}`, values };
}

export async function loadObjectReader(
  options: ReadOptions,
  table: Table,
): Promise<(input: InputFacts) => ObjectReader> {
  const cellReaders = await loadCellReaders(options, table.columns);
  const readers = table.columns.map((column) => withNullText(cellReaders.fromJson(column), options));
  return (input) => new ObjectReader(table.columns, readers, input, cellReaders, readsAllColumns(options));
}

/** Turns JSON objects into rows, matching keys to column names. */
export class ObjectReader {
  private readonly reader: RowReader<unknown>;
  private lastKeys: readonly string[] = [];
  private cellIndexes: readonly number[];
  /** For each column, whether a folder's name gives its value. */
  private readonly isExtra: readonly boolean[];

  constructor(
    readonly columns: readonly Column[],
    readers: readonly JsonReader[],
    input: InputFacts,
    cellReaders: CellReaders,
    private readonly rejectsUnknownKeys: boolean,
  ) {
    this.cellIndexes = columns.map(() => -1);
    this.isExtra = columns.map(({ name }) => indexOfName(name, input.extraColumns) >= 0);
    this.reader = new RowReader(columns, readers, jsonToText, input, cellReaders);
  }

  /** Like `read`, but a missing key gives an unset cell. */
  readPartial(json: unknown): PartialRow | BadRow {
    const result = this.read(json);
    if (!this.cellIndexes.includes(-1)) return result;
    return withUnset(
      result,
      this.cellIndexes.map((cell, index) => cell === -1 && !this.isExtra[index]),
    );
  }

  /** A missing key gives null. */
  read(json: unknown): Row | BadRow {
    const bad = (reason: string): BadRow => ({ reason, text: jsonToText(json) });
    if (!isJsonObject(json)) return bad("expected a JSON object");
    const keys = Object.keys(json);
    if (keys.length !== this.lastKeys.length || keys.some((key, index) => key !== this.lastKeys[index])) {
      this.cellIndexes = matchNames(namesOf(this.columns), keys);
      this.lastKeys = keys;
    }
    const { cellIndexes } = this;
    const unknown = this.rejectsUnknownKeys ? keys.find((_, index) => !cellIndexes.includes(index)) : undefined;
    if (unknown !== undefined)
      return bad(`its key "${unknown}" is not a column; declare the columns in "schema" or "column_names"`);
    if (keys.length > 0 && cellIndexes.every((index) => index < 0)) return bad("none of its keys is a column");
    return this.reader.read(Object.values(json), cellIndexes);
  }
}
