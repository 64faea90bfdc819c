import { type Field, isValueError, type Row, type Value } from "@outfall/connector-api";

/** A column of the files, and where the input's rows have it. */
export interface OutputColumn extends Field {
  readonly index: number;
}

export interface Refusal {
  readonly column?: string;
  readonly reason: string;
}

/** Rows are encoded one by one, so that a bad one is refused before it is part of any file. */
export interface OutputFormat<Encoded = unknown> {
  readonly extension: string;
  /** How much of one file is gathered before it is written out. */
  readonly flushBytes: number;
  /** Throws what `refusalOf` understands. */
  encode(row: Row): Encoded;
  /** Roughly what it takes in memory. */
  sizeOf(encoded: Encoded): number;
  startFile(): FileEncoder<Encoded>;
}

export interface FileEncoder<Encoded = unknown> {
  /** The file's next bytes. */
  take(rows: readonly Encoded[], isLast: boolean): Promise<Uint8Array>;
}

/** Encodes each column's value, and marks a `ValueError` with the column that it is about. */
export function encodeCells<Cell>(
  row: Row,
  columns: readonly OutputColumn[],
  encoders: readonly ((value: Value) => Cell)[],
): Cell[] {
  const cells = new Array<Cell>(columns.length);
  let place = 0;
  try {
    for (; place < columns.length; place++) {
      cells[place] = (encoders[place] as (value: Value) => Cell)(row[(columns[place] as OutputColumn).index] ?? null);
    }
    return cells;
  } catch (error) {
    throw isValueError(error) ? Object.assign(error, { column: columns[place]?.name }) : error;
  }
}

/** Throws any error that is not about a value. */
export function refusalOf(error: unknown): Refusal {
  if (!isValueError(error)) throw error;
  return { column: "column" in error ? String(error.column) : undefined, reason: error.message };
}
