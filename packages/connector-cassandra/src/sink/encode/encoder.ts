import type { Rejection, RowBatch } from "@outfall/connector-api";
import type { BadRow } from "../../cells/bad-row.ts";
import type { Target } from "../../cells/target.ts";
import type { ByteWriter } from "../../codecs/byte-writer.ts";
import { type StatementRange, UNSET_LENGTH } from "../../protocol/frames.ts";

/** A row whose statements have been written to a buffer. All positions are offsets in that buffer. */
export interface EncodedRow extends StatementRange {
  /** The offset of the 8-byte write time, if the time came from the clock. Otherwise -1. */
  readonly timeAt: number;
  /** The range that holds the cells of the whole primary key. */
  readonly keyStart: number;
  readonly keyEnd: number;
  /** Also identifies the partition. Two partitions share a token in about one flush in a billion. */
  readonly token: number;
  /** An upper bound on the bytes that the server counts against its batch size limit. */
  readonly size: number;
  /** Needed to reject the row if the server refuses it. The writer may substitute a batch that uses less memory. */
  batch: RowBatch;
  readonly index: number;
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
