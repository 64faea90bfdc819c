import type { Rejection, RowBatch } from "@outfall/connector-api";
import type { ByteRows, ByteWriter } from "@outfall/connector-api/bytes";
import type { BadRow } from "../../cells/bad-row.ts";
import type { Target } from "../../cells/target.ts";
import { type StatementRange, UNSET_LENGTH } from "../../protocol/frames.ts";

/** A row whose statements have been written to a buffer. All positions are offsets in that buffer. */
export interface PlacedRow extends StatementRange {
  /** The offset of the 8-byte write time, if the time came from the clock. Otherwise -1. */
  readonly timeAt: number;
  /** Also identifies the partition. Two partitions share a token in about one flush in ten million. */
  readonly token: number;
  /** An upper bound on the bytes that the server counts against its batch size limit. */
  readonly size: number;
}

export interface EncodedRow extends PlacedRow, Pick<Rejection, "batch" | "index"> {
  /** The range that holds the cells of the whole primary key. */
  readonly keyStart: number;
  readonly keyEnd: number;
  /** Set if the row needs a read before its write. Call this instead of sending the encoded statements. */
  readonly writeAlone?: (reject: (rejection: Rejection) => void) => Promise<void>;
}

export interface RowEncoder {
  /** Whether each retry needs a later write time than the attempt before it. */
  readonly hasTimePerAttempt: boolean;
  readonly target: Target;
  /** Appends the row's write, or its delete for a DELETE or UPDATE_BEFORE. A bad row leaves `out` unchanged. */
  encode(out: ByteWriter, batch: RowBatch, index: number): EncodedRow | BadRow;
}

/** Gets each encoded row, and its index in the batch. `row` is valid only during the call. */
export type OnRow = (row: PlacedRow, index: number) => void;

/** The fast path of a `RowEncoder`. It leaves a bad row to that encoder, which alone decides what is bad and why. */
export interface ByteEncoder {
  /** Selects the batch whose rows `encode` writes. */
  open(rows: ByteRows): void;
  /**
   * Appends some of the rows from `first` to `end`, and starts no row once it has appended `wantedBytes`. Returns the
   * number of rows. 0 means that the row `first` needs the general path.
   */
  encode(out: ByteWriter, first: number, end: number, wantedBytes: number, onRow: OnRow): number;
}

export const NO_DELETES: BadRow = { reason: "this target does not accept deletes" };

export function bindTtl(out: ByteWriter, seconds: number | undefined): void {
  out.int32(seconds === undefined ? UNSET_LENGTH : 4);
  if (seconds !== undefined) out.int32(seconds);
}

/** A value that expired in transit gets a TTL of one second, because a TTL of 0 means "never expires". */
export function ttlUntil(expiresAt: number): number {
  return Number.isFinite(expiresAt) ? Math.max(1, Math.round((expiresAt - Date.now()) / 1000)) : 0;
}
