// Encodes rows of a byte batch as statements. This folder is AssemblyScript: run `pnpm generate` after a change.
// The host is `KernelEncoder`. It fills the memory and sets the exported variables, which are addresses and lengths.
import {
  ADDED,
  CELL,
  COLUMN_BYTES,
  COPY,
  END,
  INTEGER,
  METHOD,
  NOT_KEY,
  OVERHEAD,
  PARTITION_KEY,
  REAL,
  RESULT_BYTES,
  ROLE,
  TOKEN,
  UUID,
  WIDTH,
} from "../src/sink/encode/kernel-layout";
import { copy } from "./copy";
import { writeInteger, writeReal } from "./numbers";
import { MAX_KEY_BYTES, tokenOf } from "./tokens";
import { writeUuid } from "./uuids";

/** Writes a cell with its length. Returns the bytes that the server adds, or a negative number. */
declare function writeCell(column: i32, row: i32, at: i32): i32;

export const firstFreeAddress: usize = __heap_base;

export let columns: i32 = 0;
export let columnCount: i32 = 0;
/** The bytes before and after the cells of each statement. */
export let head: i32 = 0;
export let headLength: i32 = 0;
export let tail: i32 = 0;
export let tailLength: i32 = 0;
/** The `buffer`, `offsets` and `width` of `ByteRows`. */
export let source: i32 = 0;
export let offsets: i32 = 0;
export let width: i32 = 0;
export let results: i32 = 0;
export let output: i32 = 0;
export let maxRowBytes: i32 = 0;

/** Stops at the row `end`, once the output has `wantedBytes`, or at a row for the general path. Returns the count. */
export function encodeRows(first: i32, end: i32, wantedBytes: i32): i32 {
  let row = first;
  for (let at = output; row < end && at - output < wantedBytes; row++) {
    const result = results + (row - first) * RESULT_BYTES;
    if (!encodeRow(row, at, result)) break;
    at = output + load<i32>(result, END);
  }
  return row - first;
}

function encodeRow(row: i32, start: i32, result: i32): bool {
  const limit = start + maxRowBytes - tailLength;
  let at = copy(start, head, headLength);
  let overhead = 0;
  let keyStart = 0;
  let keyEnd = 0;
  for (let index = 0; index < columnCount; index++) {
    const column = columns + index * COLUMN_BYTES;
    const added = writeUsualCell(column, row, at, limit) ? load<i32>(column, OVERHEAD) : writeCell(index, row, at);
    if (added < 0) return false;
    overhead += added;
    const length = max(0, bswap(load<i32>(at)));
    const role = load<i32>(column, ROLE);
    if (role === PARTITION_KEY && keyStart === 0) keyStart = at;
    at += 4 + length;
    if (role === PARTITION_KEY) keyEnd = at;
    if (at > limit || (role !== NOT_KEY && length > MAX_KEY_BYTES)) return false;
  }
  const token = tokenOf(keyStart, keyEnd);
  store<i32>(result, copy(at, tail, tailLength) - output, END);
  store<i32>(result, overhead, ADDED);
  store<f64>(result, token, TOKEN);
  return !Number.isNaN(token);
}

/** Returns false for a null, and for any other cell that the host must write. */
function writeUsualCell(column: i32, row: i32, at: i32, limit: i32): bool {
  const slot = offsets + 8 * (row * width + load<i32>(column, CELL));
  if (load<i32>(slot) < 0) return false;
  const start = source + load<i32>(slot);
  const end = source + load<i32>(slot, 4);
  const method = load<i32>(column, METHOD);
  const length = method === COPY ? end - start : load<i32>(column, WIDTH);
  if (at + 4 + length > limit) return false;
  store<i32>(at, bswap(length));
  if (method === INTEGER) return writeInteger(start, end, at + 4, length);
  if (method === REAL) return writeReal(start, end, at + 4, length);
  if (method === UUID) return writeUuid(start, end, at + 4);
  if (method === COPY) copy(at + 4, start, length);
  return method === COPY;
}
