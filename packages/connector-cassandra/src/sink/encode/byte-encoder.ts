// The fast path: encodes the rows of a byte batch to the same bytes as `clockEncoder` and `cellEncoder`. It leaves a
// bad row to those encoders, so only they decide what is bad and why.
import { isValueError } from "@outfall/connector-api";
import { type ByteRows, ByteWriter, NULL_CELL } from "@outfall/connector-api/bytes";
import type { Target } from "../../cells/target.ts";
import { isMultiCell } from "../../cluster/catalog.ts";
import { MAX_ATTEMPTS } from "../../cluster/retry.ts";
import type { ServerLimits } from "../../cluster/server-limits.ts";
import { UNSET_LENGTH } from "../../protocol/frames.ts";
import { tokenFunction } from "../../protocol/tokens.ts";
import type { Statement } from "../plan/statements.ts";
import { ByteCell, REFUSED } from "./byte-cells.ts";
import { bindTtl, type PlacedRow, ttlUntil } from "./encoder.ts";
import { CELL_OVERHEAD, ROW_OVERHEAD } from "./mutation-size.ts";
import { reserveTimestamps } from "./write-clock.ts";

/** Why this target has no fast path. Undefined if it has one. */
export function obstacleToBytes({ timing, columns }: Target): string | undefined {
  if (timing.source === "options") return "the sink has timestamp or timestamp_field";
  if (timing.ttl.column !== undefined) return "the sink has ttl_field";
  if (timing.source === "clock") return undefined;
  const other = columns.find((column) => column.role === "static" || isMultiCell(column));
  return other && `write times are preserved, and the column "${other.name}" is static or not frozen`;
}

export class ByteEncoder {
  private readonly tokenOf: ReturnType<typeof tokenFunction>;
  private readonly head = new ByteWriter();
  private readonly ttl: number | undefined;
  private readonly rowOverhead: number;
  private rows!: ByteRows;
  private source!: DataView;
  private cells: readonly ByteCell[] = [];
  /** Where the last statement's partition key is in the output. */
  private keyStart = 0;
  private keyEnd = 0;
  /** Reused, so that no row allocates. */
  private readonly placed = { start: 0, end: 0, statements: 0, timeAt: 0, size: 0, token: Number.NaN };

  /** `statement` writes all of the target's columns. */
  constructor(
    private readonly target: Target,
    private readonly statement: Statement,
    private readonly limits: ServerLimits,
    private readonly hasTimePerAttempt: boolean,
  ) {
    this.head.bytes(statement.head);
    this.tokenOf = tokenFunction(target.table.partitionKey.length);
    this.ttl = target.timing.ttl.of([]);
    this.rowOverhead = (target.columns.some(({ role }) => role === "static") ? 2 : 1) * ROW_OVERHEAD;
  }

  /** Selects the batch whose rows `encode` writes. */
  open(rows: ByteRows): void {
    const { buffer } = rows;
    this.rows = rows;
    this.source = new DataView(buffer.buffer, buffer.byteOffset, buffer.length);
    this.cells = this.statement.parameters.map((column) => new ByteCell(column, this.target, rows, this.source));
  }

  /**
   * Appends the row's statements. The result is valid until the next call. Returns undefined, and leaves `out`
   * unchanged, for a row that needs the general path.
   */
  encode(out: ByteWriter, index: number): PlacedRow | undefined {
    const start = out.length;
    const row = 2 * index * this.rows.width;
    try {
      const placed = this.target.timing.source === "clock" ? this.withClock(out, row) : this.withOwnTimes(out, row);
      if (placed && out.length - start <= this.limits.mutationBytes) return placed;
    } catch (error) {
      // `tokenOf` refuses an invalid partition key.
      if (!isValueError(error)) throw error;
    }
    out.length = start;
    return undefined;
  }

  private withClock(out: ByteWriter, row: number): PlacedRow | undefined {
    const start = out.length;
    const overhead = this.writeCells(out, row);
    if (overhead === REFUSED) return undefined;
    const size = this.rowOverhead + overhead + out.length - start - this.head.length;
    let timeAt = -1;
    if (this.statement.timing === "last") {
      out.int32(8);
      timeAt = out.length;
      out.safeInt64(reserveTimestamps(this.hasTimePerAttempt ? MAX_ATTEMPTS : 1));
      bindTtl(out, this.ttl);
    }
    return this.place(out, start, 1, timeAt, size);
  }

  /** One statement for each different write time and TTL in the row. */
  private withOwnTimes(out: ByteWriter, row: number): PlacedRow | undefined {
    const { cells, source } = this;
    const start = out.length;
    let statements = 0;
    let overhead = 0;
    for (let index = 0; index < cells.length; index++) {
      const cell = cells[index] as ByteCell;
      if (cell.isKey || cell.isNull(row)) continue;
      const timeAt = this.timeOf(cell, row);
      if (timeAt === NULL_CELL) return undefined;
      overhead += CELL_OVERHEAD;
      let first = 0;
      while (!this.hasSameStamp(cells[first] as ByteCell, cell, row)) first++;
      if (first < index) continue;

      if (this.writeCells(out, row, cell) === REFUSED) return undefined;
      out.int32(8);
      out.copy(source, timeAt, timeAt + 8);
      const ttl = this.ttlOf(cell, row);
      bindTtl(out, ttl && ttlUntil((this.rows.readAt as number) + ttl * 1000));
      statements++;
    }
    if (statements === 0) return undefined;
    const size = out.length - start + overhead + statements * ROW_OVERHEAD;
    return this.place(out, start, statements, -1, size);
  }

  private place(out: ByteWriter, start: number, statements: number, timeAt: number, size: number): PlacedRow {
    const { placed } = this;
    placed.start = start;
    placed.end = out.length;
    placed.statements = statements;
    placed.timeAt = timeAt;
    placed.size = size;
    placed.token = this.tokenOf(out, this.keyStart, this.keyEnd);
    return placed;
  }

  /** Writes a statement up to its write time. With `stamped`, only the values with that cell's stamp are set. */
  private writeCells(out: ByteWriter, row: number, stamped?: ByteCell): number {
    const { cells, head } = this;
    let overhead = 0;
    this.keyStart = -1;
    out.copy(head.view, 0, head.length);
    for (let index = 0; index < cells.length; index++) {
      const cell = cells[index] as ByteCell;
      if (stamped && !cell.isKey && !this.hasSameStamp(cell, stamped, row)) {
        out.int32(UNSET_LENGTH);
        continue;
      }
      const cellStart = out.length;
      const added = cell.write(out, row);
      // Blank text becomes null in a column of another type, and a null has no write time.
      if (added === REFUSED || (stamped && out.view.getInt32(cellStart) < 0)) return REFUSED;
      overhead += added;
      if (!cell.isPartitionKey) continue;
      if (this.keyStart < 0) this.keyStart = cellStart;
      this.keyEnd = out.length;
    }
    return overhead;
  }

  /** `other` must have a write time. */
  private hasSameStamp(cell: ByteCell, other: ByteCell, row: number): boolean {
    if (cell === other) return true;
    const at = cell.isKey || cell.isNull(row) ? NULL_CELL : this.timeOf(cell, row);
    if (at === NULL_CELL) return false;
    const { source } = this;
    const otherAt = this.timeOf(other, row);
    const isSameTime =
      source.getInt32(at) === source.getInt32(otherAt) && source.getInt32(at + 4) === source.getInt32(otherAt + 4);
    return isSameTime && this.ttlOf(cell, row) === this.ttlOf(other, row);
  }

  /** The offset of the cell's write time, or `NULL_CELL`. */
  private timeOf({ timeCell }: ByteCell, row: number): number {
    return timeCell === undefined ? NULL_CELL : (this.rows.offsets[row + 2 * timeCell] as number);
  }

  /** 0 for a value that never expires. */
  private ttlOf({ timeCell }: ByteCell, row: number): number {
    const at = this.rows.offsets[row + 2 * (timeCell as number) + 2] as number;
    return at === NULL_CELL ? 0 : this.source.getInt32(at);
  }
}
