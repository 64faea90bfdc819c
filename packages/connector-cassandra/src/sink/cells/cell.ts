import { isMultiCell } from "../../connection/catalog.ts";
import { CellReader } from "../../types/cell-reader.ts";
import type { TargetColumn } from "../target.ts";

// Rows as the server stores them, for all that needs more than one blind statement: write times of their own,
// counters that are to reach a value, and verifying.

export interface Stamp {
  /** In microseconds. */
  readonly writtenAt: bigint;
  /** As `Date.now()` counts. `Infinity` for never, and absent for the table's default TTL. */
  readonly expiresAt?: number;
}

export interface Cell {
  /** In the protocol's form. */
  readonly bytes: Buffer | null;
  /** One for the whole value, or one for each of its `partsOf`. None where the time is unknown, as for a null. */
  readonly stamps: readonly (Stamp | null)[];
}

/** In the order of the target's columns. An absent cell is neither written nor compared. */
export type Cells = readonly (Cell | undefined)[];

export interface CellRow {
  readonly cells: Cells;
  /** False where there are only a partition's static values. */
  readonly hasRow: boolean;
  /** For the row itself: its deletion, or its existence where no cell shows that. */
  readonly stamp: Stamp;
  /** The cells of the primary key, each after its length, and where those of the partition key end. */
  readonly key: Buffer;
  readonly partitionKeyEnd: number;
  readonly token: number;
}

/** An element of a collection, or a field of a user type that is not null. */
export interface Part {
  /** Its place in the value. */
  readonly index: number;
  /** With their lengths: a map's key and value, or else the one value. */
  readonly bytes: Buffer;
  readonly stamp: Stamp | null;
}

export function partsOf({ type }: TargetColumn, { bytes, stamps }: Cell): Part[] {
  if (!bytes) return [];
  const parts: Part[] = [];
  const reader = new CellReader(bytes, type.kind === "udt" ? 0 : 4);
  for (let index = 0; reader.offset < bytes.length; index++) {
    const start = reader.offset;
    if (type.kind === "map") reader.nextBytes();
    if (reader.nextBytes() === null) continue;
    parts.push({
      index,
      bytes: bytes.subarray(start, reader.offset),
      stamp: stamps[stamps.length > 1 ? index : 0] ?? null,
    });
  }
  return parts;
}

/** No fewer than the cells that the server makes of a value beyond one. */
export function countParts(column: TargetColumn, bytes: Buffer | null): number {
  if (!bytes || !isMultiCell(column)) return 0;
  return column.type.kind === "udt" ? column.type.fields.length : bytes.readInt32BE(0);
}

export function newest(stamps: Iterable<Stamp | null | undefined>): Stamp | undefined {
  let found: Stamp | undefined;
  for (const stamp of stamps) if (stamp && (!found || stamp.writtenAt > found.writtenAt)) found = stamp;
  return found;
}

export function isSameStamp(a: Stamp, b: Stamp): boolean {
  return a.writtenAt === b.writtenAt && a.expiresAt === b.expiresAt;
}

export function notBefore(time: bigint, stamp: Stamp): Stamp {
  return stamp.writtenAt < time ? { ...stamp, writtenAt: time } : stamp;
}

export function liftCell(time: bigint, { bytes, stamps }: Cell): Cell {
  return { bytes, stamps: stamps.map((stamp) => stamp && notBefore(time, stamp)) };
}
