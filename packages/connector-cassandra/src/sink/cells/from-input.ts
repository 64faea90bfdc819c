import type { CellTimes, Row, RowBatch } from "@outfall/connector-api";
import { hasWholeKey, isCounter, isKey, isMultiCell } from "../../connection/catalog.ts";
import { ByteWriter } from "../../types/byte-writer.ts";
import { placeFields, writeCell } from "../../types/encode.ts";
import { type BadRow, badRow } from "../encoder.ts";
import { checkKeyCell, type TokenFunction, tokenFunction } from "../keys.ts";
import { isStaticOnly } from "../row-parts.ts";
import type { Target, TargetColumn } from "../target.ts";
import { type Cell, type CellRow, countParts, newest, type Stamp } from "./cell.ts";

/** CQL does not tell when a row without cells was written. At this time, any delete in the target wins over it. */
const UNKNOWN: Stamp = { writtenAt: 0n };

/** Makes of each input row the cells that the target should hold. */
export class InputCells {
  private readonly scratch = new ByteWriter();
  private readonly tokenOf: TokenFunction;
  private readonly hasWholeKey: boolean;

  constructor(private readonly target: Target) {
    this.tokenOf = tokenFunction(target.table);
    this.hasWholeKey = hasWholeKey(target.table, target.columns);
  }

  /** Of a row that is deleted, only the key is read. Rows that would take the clock's write time get an unknown one. */
  read(batch: RowBatch, index: number, isDeleted = false): CellRow | BadRow {
    const { target, scratch } = this;
    const { timing } = target;
    const row = batch.rows[index] as Row;
    const hasRow = this.hasWholeKey && (isDeleted || !isStaticOnly(target, row));
    const ends: number[] = [];
    let keyEnd = 0;
    let partitionKeyEnd = 0;
    let name: string | undefined;
    scratch.length = 0;
    try {
      for (const column of target.columns) {
        name = column.name;
        const isUsed =
          (hasRow || column.role === "partition_key" || column.role === "static") && (!isDeleted || isKey(column));
        if (isUsed) this.encode(column, row);
        ends.push(scratch.length);
        if (isKey(column)) keyEnd = scratch.length;
        if (column.role === "partition_key") partitionKeyEnd = keyEnd;
      }
      name = timing.ttl.column;
      const ttl = isDeleted ? undefined : timing.ttl.of(row);
      name = timing.timestamp?.column;
      // The old image of an update is deleted when the new one is written.
      const writtenAt = timing.timestamp?.of(
        (batch.kinds?.[index] === "UPDATE_BEFORE" && batch.rows[index + 1]) || row,
      );
      name = undefined;
      const token = this.tokenOf(scratch, 0, partitionKeyEnd);

      const times = target.columns.map(({ input }) => batch.writeTimes?.get(input.name)?.[index] ?? []);
      const stamp =
        timing.source === "input"
          ? stampOfRow(times.filter((_, place) => target.columns[place]?.role === "regular").flat())
          : { writtenAt: writtenAt ?? UNKNOWN.writtenAt, expiresAt: expiryOf(ttl) };
      const bytes = Buffer.from(scratch.buffer.subarray(0, scratch.length));
      const cells = target.columns.map((column, place) => {
        const [start = 0, end = 0] = [ends[place - 1], ends[place]];
        if (start === end) return undefined;
        const value = bytes.readInt32BE(start) < 0 ? null : bytes.subarray(start + 4, end);
        return this.cellOf(column, value, times[place] as CellTimes, stamp);
      });
      return { cells, hasRow, stamp, key: bytes.subarray(0, keyEnd), partitionKeyEnd, token };
    } catch (error) {
      return badRow(error, name);
    }
  }

  private encode(column: TargetColumn, row: Row): void {
    const { scratch } = this;
    const given = row[column.inputIndex] ?? null;
    const value = column.parse && typeof given === "string" ? column.parse(given) : given;
    const start = scratch.length;
    writeCell(scratch, column.encode, value);
    if (isKey(column)) checkKeyCell(value, scratch.length - start - 4);
  }

  private cellOf(column: TargetColumn, bytes: Buffer | null, times: CellTimes, rowStamp: Stamp): Cell | undefined {
    const { ignoresNulls, timing } = this.target;
    if (isKey(column)) return { bytes, stamps: [] };
    if (bytes === null && (ignoresNulls || isCounter(column))) return undefined;
    if (timing.source !== "input") return { bytes, stamps: [rowStamp] };
    if (bytes === null) return { bytes, stamps: [] };

    const whole = newest(times) ?? rowStamp;
    if (times.length < 2 || !isMultiCell(column)) return { bytes, stamps: [whole] };
    const { type, input } = column;
    if (type.kind === "udt" && input.type.kind === "row") {
      const places = placeFields(input.type.fields, type);
      return { bytes, stamps: type.fields.map(({ name }) => times[places.indexOf(name)] ?? whole) };
    }
    return { bytes, stamps: times.length === countParts(column, bytes) ? times : [whole] };
  }
}

/** It also stands in for a column without times, so it must not expire before any of the others. */
function stampOfRow(times: CellTimes): Stamp {
  const { writtenAt } = newest(times) ?? {};
  if (writtenAt === undefined) return UNKNOWN;
  return { writtenAt, expiresAt: times.reduce((last, time) => Math.max(last, time?.expiresAt ?? 0), 0) };
}

function expiryOf(ttl: number | undefined): number | undefined {
  if (ttl === undefined) return undefined;
  return ttl === 0 ? Number.POSITIVE_INFINITY : Date.now() + ttl * 1000;
}
