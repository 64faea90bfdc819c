import { isValueError } from "@outfall/connector-api";
import { type ByteRows, ByteWriter, NULL_CELL } from "@outfall/connector-api/bytes";
import type { Target } from "../../cells/target.ts";
import type { ServerLimits } from "../../cluster/server-limits.ts";
import { UNSET_LENGTH } from "../../protocol/frames.ts";
import { tokenFunction } from "../../protocol/tokens.ts";
import type { Statement } from "../plan/statements.ts";
import { ByteCell, REFUSED } from "./byte-cells.ts";
import { type ByteEncoder, bindTtl, type OnRow, type PlacedRow, ttlUntil } from "./encoder.ts";
import { CELL_OVERHEAD, ROW_OVERHEAD } from "./mutation-size.ts";

/** Encodes rows that bring their own write times and TTLs, to the same bytes as `cellEncoder`. */
export class OwnTimesEncoder implements ByteEncoder {
  private readonly tokenOf: ReturnType<typeof tokenFunction>;
  private readonly head = new ByteWriter();
  private rows!: ByteRows;
  private source!: DataView;
  private cells: readonly ByteCell[] = [];
  /** Where the last statement's partition key is in the output. */
  private keyStart = 0;
  private keyEnd = 0;
  /** Reused, so that no row allocates. */
  private readonly placed = { start: 0, end: 0, statements: 0, timeAt: -1, size: 0, token: Number.NaN };

  /** `statement` writes all of the target's columns. */
  constructor(
    private readonly target: Target,
    private readonly statement: Statement,
    private readonly limits: ServerLimits,
  ) {
    this.head.bytes(statement.head);
    this.tokenOf = tokenFunction(target.table.partitionKey.length);
  }

  open(rows: ByteRows): void {
    const { buffer } = rows;
    this.rows = rows;
    this.source = new DataView(buffer.buffer, buffer.byteOffset, buffer.length);
    this.cells = ByteCell.allOf(this.statement.parameters, this.target, rows);
  }

  encode(out: ByteWriter, first: number, end: number, wantedBytes: number, onRow: OnRow): number {
    const wantedLength = out.length + wantedBytes;
    let index = first;
    for (; index < end && out.length < wantedLength; index++) {
      const placed = this.encodeRow(out, index);
      if (!placed) break;
      onRow(placed, index);
    }
    return index - first;
  }

  /** Returns undefined, and changes nothing, for a row that needs the general path. */
  private encodeRow(out: ByteWriter, index: number): PlacedRow | undefined {
    const start = out.length;
    const { truncation } = this.target;
    const truncatedBefore = truncation.count;
    try {
      const placed = this.writeStatements(out, 2 * index * this.rows.width);
      if (placed && out.length - start <= this.limits.mutationBytes) return placed;
    } catch (error) {
      // `tokenOf` refuses an invalid partition key.
      if (!isValueError(error)) throw error;
    }
    out.length = start;
    truncation.count = truncatedBefore;
    return undefined;
  }

  /** One statement for each different write time and TTL in the row. */
  private writeStatements(out: ByteWriter, row: number): PlacedRow | undefined {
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

      if (!this.writeCells(out, row, cell)) return undefined;
      out.int32(8);
      out.copy(source, timeAt, timeAt + 8);
      const ttl = this.ttlOf(cell, row);
      bindTtl(out, ttl && ttlUntil((this.rows.readAt as number) + ttl * 1000));
      statements++;
    }
    if (statements === 0) return undefined;
    const { placed } = this;
    placed.start = start;
    placed.end = out.length;
    placed.statements = statements;
    placed.size = out.length - start + overhead + statements * ROW_OVERHEAD;
    placed.token = this.tokenOf(out, this.keyStart, this.keyEnd);
    return placed;
  }

  /** Writes a statement up to its write time. Only the values with the stamp of `stamped` are set. */
  private writeCells(out: ByteWriter, row: number, stamped: ByteCell): boolean {
    const { cells, head } = this;
    this.keyStart = -1;
    out.copy(head.view, 0, head.length);
    for (let index = 0; index < cells.length; index++) {
      const cell = cells[index] as ByteCell;
      if (!cell.isKey && !this.hasSameStamp(cell, stamped, row)) {
        out.int32(UNSET_LENGTH);
        continue;
      }
      const cellStart = out.length;
      // Blank text becomes null in a column of another type, and a null has no write time.
      if (cell.write(out, row) === REFUSED || out.view.getInt32(cellStart) < 0) return false;
      if (!cell.isPartitionKey) continue;
      if (this.keyStart < 0) this.keyStart = cellStart;
      this.keyEnd = out.length;
    }
    return true;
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
