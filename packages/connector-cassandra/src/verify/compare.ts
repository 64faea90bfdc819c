import { type ColumnDifference, isValueError, jsonWriter, type Value } from "@outfall/connector-api";
import { isMultiCell } from "../connection/catalog.ts";
import { type Cell, type Part, partsOf, type Stamp } from "../sink/cells/cell.ts";
import type { TargetColumn } from "../sink/target.ts";
import type { Timing } from "../sink/timing.ts";
import { CellReader } from "../types/cell-reader.ts";
import { type CqlType, toDataType } from "../types/cql-type.ts";
import { compileDecoder } from "../types/decode.ts";
import { canonical } from "./canonical.ts";

/** A copy expires later than its original by the time that it was on its way, which retries make longer. */
const EXPIRY_TOLERANCE_MS = 60_000;
/** A cell this close to its end may be gone on one side alone, since TTLs are whole seconds. */
const LAST_MOMENTS_MS = 3000;

const NULL_CELL: Cell = { bytes: null, stamps: [] };

/** The value as JSON. */
export function showValue({ type }: TargetColumn, bytes: Buffer | null): string {
  return describe(type, bytes, jsonWriter(toDataType(type)));
}

/** Whether the cell, or a part of it, may have expired since it was read. */
export function isExpiring(cell: Cell | undefined): boolean {
  return (
    cell?.stamps.some((stamp) => (stamp?.expiresAt ?? Number.POSITIVE_INFINITY) < Date.now() + LAST_MOMENTS_MS) ?? false
  );
}

export function compareCell(
  column: TargetColumn,
  wanted: Cell,
  found: Cell = NULL_CELL,
  { source }: Timing,
): ColumnDifference | undefined {
  if (source === "input" && (isExpiring(wanted) || isExpiring(found))) return undefined;
  const differs = (aspect: string, expected: string, actual: string): ColumnDifference => ({
    column: column.name,
    aspect,
    expected,
    actual,
  });
  if (!isSameValue(column, wanted, found)) {
    return differs("value", showValue(column, wanted.bytes), showValue(column, found.bytes));
  }
  for (const [expected, actual] of source === "clock" ? [] : pairStamps(column, wanted, found)) {
    // A later time is no fault: a newer write in the target wins.
    if (actual.writtenAt < expected.writtenAt) {
      return differs("write time", String(expected.writtenAt), String(actual.writtenAt));
    }
    const gap = Math.abs((expected.expiresAt ?? Number.NaN) - (actual.expiresAt ?? Number.NaN));
    if (source === "input" && gap > EXPIRY_TOLERANCE_MS) return differs("TTL", showTtl(expected), showTtl(actual));
  }
  return undefined;
}

function isSameValue(column: TargetColumn, wanted: Cell, found: Cell): boolean {
  if (wanted.bytes && found.bytes?.equals(wanted.bytes)) return true;
  const textOf = (cell: Cell): string => {
    // The server stores nothing for a value without parts.
    const bytes = isMultiCell(column) && partsOf(column, cell).length === 0 ? null : cell.bytes;
    return describe(column.type, bytes, (value) => canonical(column.type, value));
  };
  return textOf(wanted) === textOf(found);
}

/** For cells with the same value: the two stamps of each part that has both. */
function pairStamps(column: TargetColumn, wanted: Cell, found: Cell): [Stamp, Stamp][] {
  const pair = (expected?: Stamp | null, actual?: Stamp | null): [Stamp, Stamp][] =>
    expected && actual ? [[expected, actual]] : [];
  if (!isMultiCell(column)) return pair(wanted.stamps[0], found.stamps[0]);

  const { type } = column;
  const keyType = type.kind === "map" ? type.key : type.kind === "set" ? type.element : undefined;
  const identify = ({ index, bytes }: Part): string =>
    keyType ? describe(keyType, new CellReader(bytes, 0).nextBytes(), (key) => canonical(keyType, key)) : String(index);
  const actual = new Map(partsOf(column, found).map((part) => [identify(part), part.stamp]));
  return partsOf(column, wanted).flatMap((part) => pair(part.stamp, actual.get(identify(part))));
}

/** A value that a row cannot hold is given by its bytes. */
function describe(type: CqlType, bytes: Buffer | null, write: (value: Value) => string): string {
  try {
    return write(bytes && compileDecoder(type, () => {})(bytes, 0, bytes.length));
  } catch (error) {
    if (!isValueError(error)) throw error;
    return `"0x${bytes?.toString("hex")}"`;
  }
}

function showTtl({ expiresAt = Number.POSITIVE_INFINITY }: Stamp): string {
  return Number.isFinite(expiresAt) ? String(Math.round((expiresAt - Date.now()) / 1000)) : "null";
}
