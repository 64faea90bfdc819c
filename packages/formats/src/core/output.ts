import type { RowBatch, TargetContext } from "@outfall/connector-api";
import { type Field, isValueError, messageOf, type Row, type Value, ValueError } from "@outfall/connector-api";
import type { InputReader } from "./input.ts";

export type Tally = Partial<Pick<TargetContext, "countFormulas">>;

export interface OutputColumn extends Field {
  /** The column's index in the rows that are written. */
  readonly index: number;
}

/** Encoded rows. */
export interface Piece<Encoded = unknown> {
  readonly encoded: Encoded;
  readonly rows: number;
  /** The approximate memory use. */
  readonly bytes: number;
}

/** Gets the index of a bad row, and its error. See `rejectionOf`. */
export type OnBadRow = (index: number, error: unknown) => void;

/** Encodes the rows of a batch that have these indexes, and leaves out the bad ones. */
export type BatchEncoder<Encoded = unknown> = (indexes: ArrayLike<number>, onBadRow: OnBadRow) => Piece<Encoded>;

/** Writing has two steps, so that a bad row is rejected before any part of it reaches the output. */
export interface OutputFormat<Encoded = unknown> {
  readonly extension: string;
  /** The caller should buffer this many bytes of pieces before it calls the serializer. */
  readonly flushBytes: number;
  open(batch: RowBatch): BatchEncoder<Encoded>;
  /** Starts one output, such as a file. */
  createSerializer(): Serializer<Encoded>;
  /** The most rows that one output can hold, if the format has a limit. */
  readonly maxRows?: number;
  /** Tells the user how to get a better output. */
  readonly advice?: string;
  readonly joiner: Joiner<Encoded>;
}

/** Builds one output from parts that several writers make at different times. The parts are appended to each other. */
export interface Joiner<Encoded = unknown> {
  /** The bytes before the first part. */
  head?(): Promise<Uint8Array>;
  createPartSerializer(): Serializer<Encoded>;
  /** The bytes after the last part. `ends` has the offset at which each part ends. */
  tail?(joined: InputReader, ends: readonly number[]): Promise<Uint8Array>;
  /** For a format that cannot be appended to: turns the joined parts into the real output. */
  convert?(joined: AsyncIterable<Buffer>): AsyncIterable<Uint8Array>;
}

export interface Serializer<Encoded = unknown> {
  /**
   * Returns the next bytes of the output. The first call adds any header, and the last call adds any footer.
   * A later call must not change these bytes, because a storage may still be writing them.
   */
  serialize(pieces: readonly Encoded[], isLast: boolean): Promise<Uint8Array>;
}

/** Encodes the value of each column. A `ValueError` is tagged with the name of the column that caused it. */
export function encodeCells<Cell>(
  row: Row,
  columns: readonly OutputColumn[],
  encoders: readonly ((value: Value) => Cell)[],
): Cell[] {
  const cells = new Array<Cell>(columns.length);
  let at = 0;
  try {
    for (; at < columns.length; at++) {
      cells[at] = (encoders[at] as (value: Value) => Cell)(row[(columns[at] as OutputColumn).index] ?? null);
    }
    return cells;
  } catch (error) {
    throw inColumn(error, columns[at]);
  }
}

/** The error to throw for one that came from this column. */
export function inColumn(error: unknown, column: Field | undefined): unknown {
  const fault = isTooLong(error) ? new ValueError("the value's text would be over 512 MB; write Parquet") : error;
  return isValueError(fault) ? Object.assign(fault, { column: column?.name }) : error;
}

/** Whether a string would be longer than JavaScript allows. */
function isTooLong(error: unknown): boolean {
  return (
    (error as NodeJS.ErrnoException).code === "ERR_STRING_TOO_LONG" || messageOf(error) === "Invalid string length"
  );
}

/** The column and the reason of a `ValueError` from `inColumn`. Rethrows any other error. */
export function rejectionOf(error: unknown): { readonly column?: string; readonly reason: string } {
  if (!isValueError(error)) throw error;
  return { column: "column" in error ? String(error.column) : undefined, reason: error.message };
}
