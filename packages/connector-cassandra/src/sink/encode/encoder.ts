import type { Rejection, RowBatch } from "@outfall/connector-api";
import type { ByteWriter } from "@outfall/connector-api/bytes";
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

export const NO_DELETES: BadRow = { reason: "this target does not accept deletes" };

export function bindTtl(out: ByteWriter, seconds: number | undefined): void {
  out.int32(seconds === undefined ? UNSET_LENGTH : 4);
  if (seconds !== undefined) out.int32(seconds);
}

/** A value that expired in transit gets a TTL of one second, because a TTL of 0 means "never expires". */
export function ttlUntil(expiresAt: number): number {
  return Number.isFinite(expiresAt) ? Math.max(1, Math.round((expiresAt - Date.now()) / 1000)) : 0;
}
