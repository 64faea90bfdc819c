import { CONSISTENCY_LEVELS } from "../connection/config.ts";
import { FRAME_HEADER_BYTES } from "../connection/driver-internals.ts";
import { BATCH_TYPES, type BatchType } from "./config.ts";
import type { EncodedRow } from "./row-encoder.ts";

// The body of a BATCH is its type (1 byte), the number of statements (2), those, the consistency (2) and flags (1).
const STATEMENTS_START = FRAME_HEADER_BYTES + 3;
const TAIL_BYTES = 3;

export function buildFrame(
  bytes: Buffer,
  rows: readonly EncodedRow[],
  batchType: BatchType,
  consistency: keyof typeof CONSISTENCY_LEVELS,
): Buffer {
  const frame = Buffer.allocUnsafe(
    rows.reduce((length, row) => length + row.end - row.start, STATEMENTS_START + TAIL_BYTES),
  );
  frame.writeUInt8(BATCH_TYPES.indexOf(batchType), FRAME_HEADER_BYTES);
  frame.writeUInt16BE(rows.length, FRAME_HEADER_BYTES + 1);
  let offset = STATEMENTS_START;
  for (const row of rows) offset += bytes.copy(frame, offset, row.start, row.end);
  frame.writeUInt16BE(CONSISTENCY_LEVELS[consistency], offset);
  frame.writeUInt8(0, offset + 2);
  return frame;
}

/** Moves the write time of each row in the frame one microsecond on. */
export function advanceWriteTimes(frame: Buffer, rows: readonly EncodedRow[]): void {
  let start = STATEMENTS_START;
  for (const row of rows) {
    const timeAt = start + row.timeAt - row.start;
    frame.writeBigInt64BE(frame.readBigInt64BE(timeAt) + 1n, timeAt);
    start += row.end - row.start;
  }
}
