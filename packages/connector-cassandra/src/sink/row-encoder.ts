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
import { deleteStatement, isCounter, writeStatement } from "./statement.ts";
import type { Target, TargetColumn } from "./target.ts";
import { reserveTimestamps } from "./write-clock.ts";

const PREPARED_STATEMENT = 1;
const UNSET_LENGTH = -2;
const MAX_KEY_BYTES = 65_535;

/** One statement of a BATCH request, as a range of the bytes that it was written to. */
export interface EncodedRow {
  readonly start: number;
  readonly end: number;
  /** Where the eight bytes of the write time start. A counter's statement has none. */
  readonly timeAt: number;
  /** The cells of the whole primary key. */
  readonly keyStart: number;
  readonly keyEnd: number;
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
  readonly bindsTime: "first" | "last" | "never";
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
    /** Absent where the write contract allows no deletes. */
    private readonly deletion: Statement | undefined,
  ) {
    const hasList = target.columns.some((column) => column.typeText.startsWith("list<"));
    this.timestampsPerRow = target.batchType === "COUNTER" ? 0 : hasList ? MAX_ATTEMPTS : 1;
    this.hasCompositeKey = target.columns.filter((column) => column.role === "partition_key").length > 1;
  }

  static async prepare(session: Session, target: Target, limits: ServerLimits): Promise<RowEncoder> {
    const { table, columns } = target;
    const isCounted = target.batchType === "COUNTER";
    const prepareWrite = (written: readonly TargetColumn[]): Promise<Statement> =>
      prepareStatement(session, writeStatement(table, written), isCounted ? "never" : "last");
    const staticPart = columns.filter(({ role }) => role === "partition_key" || role === "static");
    const needsBoth = staticPart.length < columns.length && staticPart.some(({ role }) => role === "static");
    const keys = columns.filter(isKey);
    const canDelete = !isCounted && keys.length === table.columns.filter(isKey).length;
    return new RowEncoder(
      target,
      limits,
      await prepareWrite(columns),
      needsBoth ? await prepareWrite(staticPart) : undefined,
      canDelete ? await prepareStatement(session, deleteStatement(table, keys), "first") : undefined,
    );
  }

  /** Appends the row to `out`, or says why it cannot be written and leaves `out` as it was. */
  encode(out: ByteWriter, row: Row): EncodedRow | BadRow {
    return this.bind(this.staticOnly && this.isStaticOnly(row) ? this.staticOnly : this.whole, out, row);
  }

  /** Like `encode`. Only the row's key is looked at. */
  encodeDelete(out: ByteWriter, row: Row): EncodedRow | BadRow {
    return this.deletion ? this.bind(this.deletion, out, row) : { reason: "this target takes no deletes" };
  }

  private bind({ head, parameters, overhead, bindsTime }: Statement, out: ByteWriter, row: Row): EncodedRow | BadRow {
    const start = out.length;
    let keyStart = -1;
    let keyEnd = -1;
    let partitionKeyEnd = -1;
    let token: number;
    let size = overhead;
    let column: string | undefined;
    out.bytes(head);
    let timeAt = bindsTime === "first" ? this.bindTime(out) : -1;
    try {
      for (const parameter of parameters) {
        column = parameter.name;
        let value = row[parameter.inputIndex] ?? null;
        if (parameter.parse && typeof value === "string") value = parameter.parse(value);
        const cellStart = out.length;
        if (value === null) out.int32(parameter.nullLength);
        else writeCell(out, parameter.encode, value);
        size += out.length - cellStart + parameter.overhead(value);

        if (!isKey(parameter)) continue;
        checkKeyCell(value, out.length - cellStart - 4);
        if (keyStart < 0) keyStart = cellStart;
        keyEnd = out.length;
        if (parameter.role === "partition_key") partitionKeyEnd = keyEnd;
      }
      column = undefined;
      this.checkSize(out.length - start);
      token = this.tokenOf(out, keyStart, partitionKeyEnd);
    } catch (error) {
      if (!isValueError(error)) throw error;
      out.length = start;
      return { column, reason: error.message };
    }
    if (bindsTime === "last") timeAt = this.bindTime(out);
    return { start, end: out.length, timeAt, keyStart, keyEnd, token, size };
  }

  private bindTime(out: ByteWriter): number {
    out.int32(8);
    out.safeInt64(reserveTimestamps(this.timestampsPerRow));
    return out.length - 8;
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
  { cql, parameters }: { cql: string; parameters: readonly TargetColumn[] },
  bindsTime: Statement["bindsTime"],
): Promise<Statement> {
  const prepared = await prepare(session.client, cql);
  const head = new ByteWriter();
  head.int8(PREPARED_STATEMENT);
  head.int16(prepared.id.length);
  head.bytes(prepared.id);
  head.int16(prepared.parameters.length);
  return {
    head: head.buffer.subarray(0, head.length),
    overhead: rowOverhead(parameters),
    bindsTime,
    parameters: parameters.map((column) => ({
      ...column,
      nullLength: isCounter(column) ? UNSET_LENGTH : NULL_LENGTH,
      overhead: cellOverhead(column),
    })),
  };
}
