import { isValueError, type Row, type Value, ValueError } from "@outfall/connector-api";
import { isKey } from "../connection/catalog.ts";
import { prepare } from "../connection/driver-internals.ts";
import { MAX_ATTEMPTS } from "../connection/retry.ts";
import type { Session } from "../connection/session.ts";
import { ByteWriter } from "../types/byte-writer.ts";
import { NULL_LENGTH, writeCell } from "../types/encode.ts";
import { murmur3Token } from "./murmur3.ts";
import { cellOverhead, rowOverhead } from "./mutation-size.ts";
import type { ServerLimits } from "./server-limits.ts";
import { isCounter, writeStatement } from "./statement.ts";
import type { Target, TargetColumn } from "./target.ts";
import { reserveTimestamps } from "./write-clock.ts";

const PREPARED_STATEMENT = 1;
const UNSET_LENGTH = -2;
const MAX_KEY_BYTES = 65_535;

/** One statement of a BATCH request, as a range of the bytes that it was written to. */
export interface EncodedRow {
  readonly start: number;
  /** The write time, if there is one, is the last eight bytes. */
  readonly end: number;
  /** Of the partition key. It also stands for the partition: two in one flush agree about once in a billion flushes. */
  readonly token: number;
  /** Never less than what the server counts for it against its batch limit. */
  readonly size: number;
}

export interface BadRow {
  readonly column?: string;
  readonly reason: string;
}

interface Statement {
  /** All that comes before the first value. */
  readonly head: Buffer;
  readonly parameters: readonly Parameter[];
  readonly overhead: number;
}

interface Parameter extends TargetColumn {
  /** What stands for null. A null increment is an error, but an unset one leaves the counter alone. */
  readonly nullLength: number;
  readonly overhead: (value: Value) => number;
}

/** Turns rows into the bytes of a prepared statement with its values. */
export class RowEncoder {
  /**
   * The timestamps that each row takes. Writing a non-frozen list twice with one timestamp doubles its elements,
   * so for such a table each attempt has its own: higher than the attempt before, and lower than the next row's.
   */
  readonly timestampsPerRow: number;
  private readonly hasCompositeKey: boolean;
  private readonly compositeKey = new ByteWriter();

  private constructor(
    private readonly target: Target,
    private readonly limits: ServerLimits,
    private readonly whole: Statement,
    /** For a partition that has static values and no rows, which reads as a row without clustering values. */
    private readonly staticOnly: Statement | undefined,
  ) {
    const hasList = target.columns.some((column) => column.typeText.startsWith("list<"));
    this.timestampsPerRow = target.batchType === "COUNTER" ? 0 : hasList ? MAX_ATTEMPTS : 1;
    this.hasCompositeKey = target.columns.filter((column) => column.role === "partition_key").length > 1;
  }

  static async prepare(session: Session, target: Target, limits: ServerLimits): Promise<RowEncoder> {
    const { columns } = target;
    const staticPart = columns.filter(({ role }) => role === "partition_key" || role === "static");
    const needsBoth = staticPart.length < columns.length && staticPart.some(({ role }) => role === "static");
    const whole = await prepareStatement(session, target, columns);
    return new RowEncoder(
      target,
      limits,
      whole,
      needsBoth ? await prepareStatement(session, target, staticPart) : undefined,
    );
  }

  /** Appends the row to `out`, or says why it cannot be written and leaves `out` as it was. */
  encode(out: ByteWriter, row: Row): EncodedRow | BadRow {
    const { head, parameters, overhead } = this.staticOnly && this.isStaticOnly(row) ? this.staticOnly : this.whole;
    const start = out.length;
    let keyStart = -1;
    let keyEnd = -1;
    let token: number;
    let size = overhead;
    let column: string | undefined;
    out.bytes(head);
    try {
      for (const parameter of parameters) {
        column = parameter.name;
        const value = row[parameter.inputIndex] ?? null;
        const cellStart = out.length;
        if (value === null) out.int32(parameter.nullLength);
        else writeCell(out, parameter.encode, value);
        size += out.length - cellStart + parameter.overhead(value);

        if (isKey(parameter)) checkKeyCell(value, out.length - cellStart - 4);
        if (parameter.role === "partition_key") {
          if (keyStart < 0) keyStart = cellStart;
          keyEnd = out.length;
        }
      }
      column = undefined;
      this.checkSize(out.length - start);
      token = this.tokenOf(out, keyStart, keyEnd);
    } catch (error) {
      if (!isValueError(error)) throw error;
      out.length = start;
      return { column, reason: error.message };
    }
    if (this.timestampsPerRow > 0) {
      out.int32(8);
      out.safeInt64(reserveTimestamps(this.timestampsPerRow));
    }
    return { start, end: out.length, token, size };
  }

  private tokenOf({ buffer, view }: ByteWriter, cellsStart: number, cellsEnd: number): number {
    if (!this.hasCompositeKey) return partitionToken(view, cellsStart + 4, cellsEnd);
    // Each part of a composite key is two bytes of length, the value and a zero.
    const key = this.compositeKey;
    key.length = 0;
    for (let cell = cellsStart; cell < cellsEnd; ) {
      const cellEnd = cell + 4 + view.getInt32(cell);
      key.bytes(buffer.subarray(cell + 2, cellEnd));
      key.int8(0);
      cell = cellEnd;
    }
    return partitionToken(key.view, 0, key.length);
  }

  private isStaticOnly(row: Row): boolean {
    let hasStaticValue = false;
    for (const { role, inputIndex } of this.target.columns) {
      if ((row[inputIndex] ?? null) === null || role === "partition_key") continue;
      if (role !== "static") return false;
      hasStaticValue = true;
    }
    return hasStaticValue;
  }

  private checkSize(rowBytes: number): void {
    if (rowBytes > this.limits.mutationBytes) {
      throw new ValueError(`the row has ${rowBytes} bytes, and the server takes ${this.limits.mutationBytes} at most`);
    }
  }
}

function partitionToken(key: DataView, start: number, end: number): number {
  if (start === end) throw new ValueError("the partition key is empty, which Cassandra does not allow");
  if (end - start > MAX_KEY_BYTES) throw new ValueError(`the partition key is longer than ${MAX_KEY_BYTES} bytes`);
  return murmur3Token(key, start, end);
}

function checkKeyCell(value: Value, bytes: number): void {
  if (value === null) throw new ValueError("a primary key column cannot be null");
  if (bytes > MAX_KEY_BYTES) throw new ValueError(`a primary key value cannot be longer than ${MAX_KEY_BYTES} bytes`);
}

async function prepareStatement(
  session: Session,
  target: Target,
  columns: readonly TargetColumn[],
): Promise<Statement> {
  const { cql, parameters } = writeStatement(target.table, columns);
  const prepared = await prepare(session.client, cql);
  const head = new ByteWriter();
  head.int8(PREPARED_STATEMENT);
  head.int16(prepared.id.length);
  head.bytes(prepared.id);
  head.int16(prepared.parameters.length);
  return {
    head: head.buffer.subarray(0, head.length),
    overhead: rowOverhead(columns),
    parameters: parameters.map((column) => ({
      ...column,
      nullLength: isCounter(column) ? UNSET_LENGTH : NULL_LENGTH,
      overhead: cellOverhead(column),
    })),
  };
}
