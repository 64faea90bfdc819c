import type { RowBatch } from "@outfall/connector-api";
import { columnOf, compareBytes, countRows, withParts } from "@outfall/connector-api/bytes";
import { hasWholeKey, isCounter } from "../cluster/catalog.ts";
import { UNSET_LENGTH } from "../protocol/frames.ts";
import { checkKeyCell, tokenFunction } from "../protocol/tokens.ts";
import { type BadRow, badRow } from "./bad-row.ts";
import { InputCell } from "./input-cell.ts";
import { type Stamper, stamperOf } from "./input-stamps.ts";
import { PackedRow } from "./packed-row.ts";
import type { Target, TargetColumn } from "./target.ts";

const EMPTY_COLLECTION = /^(\[\]|\{\})$/;

/** Converts input rows to the cells that the target should hold. Writing, verifying and previewing all start here. */
export class RowPacker {
  /** The row that `read` has read last. */
  readonly row: PackedRow;
  private readonly tokenOf: ReturnType<typeof tokenFunction>;
  private readonly writesWholeKey: boolean;
  private readonly hasStatics: boolean;
  private batch!: RowBatch;
  private cells: readonly InputCell[] = [];
  private stamper: Stamper | undefined;

  constructor(readonly target: Target) {
    const { table, columns } = target;
    this.row = new PackedRow(target);
    this.tokenOf = tokenFunction(table.partitionKey.length);
    this.writesWholeKey = hasWholeKey(table, columns);
    this.hasStatics = columns.some(({ role }) => role === "static");
  }

  open(batch: RowBatch): void {
    const { columns, style, ignoresNulls } = this.target;
    this.batch = batch;
    // The server refuses a null increment.
    this.cells = columns.map(
      (column) => new InputCell(columnOf(batch, column.inputIndex), column, style, ignoresNulls || isCounter(column)),
    );
    this.stamper = stamperOf(this.target, batch);
  }

  /** Fills `row`, or returns why it cannot. Of a deleted row, only the key is read. */
  read(index: number): BadRow | undefined {
    const { row, cells } = this;
    const { columns, truncation } = this.target;
    const { bytes, offsets, keyColumns } = row;
    const truncatedBefore = truncation.count;
    row.isDeleted = isDeletion(this.batch, index);
    row.hasRow = this.writesWholeKey && (row.isDeleted || !this.hasStatics || !this.isStaticOnly(index));
    const count = row.isDeleted ? keyColumns : cells.length;
    let at = 0;
    bytes.length = 0;
    try {
      for (; at < count; at++) {
        if (row.hasRow || isOfPartition(columns[at] as TargetColumn)) {
          (cells[at] as InputCell).write(bytes, index);
          if (at < keyColumns) checkKeyCell(row.lengthOf(at));
        } else bytes.int32(UNSET_LENGTH);
        offsets[at + 1] = bytes.length;
      }
      at = -1;
      row.token = this.tokenOf(bytes, 0, row.partitionKeyEnd);
      const bad = this.stamper?.(row, index);
      if (bad) truncation.count = truncatedBefore;
      return bad;
    } catch (error) {
      truncation.count = truncatedBefore;
      return badRow(error, columns[at]?.name);
    }
  }

  /** True if the input has the same bytes for the keys of these rows. */
  hasSameKey(first: number, second: number): boolean {
    for (let at = 0; at < this.row.keyColumns; at++) {
      const { vector } = this.cells[at] as InputCell;
      const a = vector.start(first);
      const b = vector.start(second);
      if (!vector.encoding || a < 0 || b < 0) return false;
      if (compareBytes(vector.view, a, vector.end(first), vector.view, b, vector.end(second)) !== 0) return false;
    }
    return true;
  }

  /** Whether the row has only a partition key and static values. CQL returns such a row for an empty partition. */
  private isStaticOnly(index: number): boolean {
    let hasStaticValue = false;
    for (const { role, parse, index: at } of this.target.columns) {
      const { vector } = this.cells[at] as InputCell;
      if (role === "partition_key" || vector.start(index) < 0) continue;
      // DSBulk writes a null collection as an empty one.
      if (role === "regular" && parse && EMPTY_COLLECTION.test(vector.value(index) as string)) continue;
      if (role !== "static") return false;
      hasStaticValue = true;
    }
    return hasStaticValue;
  }
}

function isOfPartition({ role }: TargetColumn): boolean {
  return role === "partition_key" || role === "static";
}

export function isDeletion({ kinds }: RowBatch, index: number): boolean {
  const kind = kinds?.[index];
  return kind === "DELETE" || kind === "UPDATE_BEFORE";
}

/** For `delete_rows`. */
export function asDeletions(batch: RowBatch): RowBatch {
  return withParts(batch, { kinds: new Array(countRows(batch)).fill("DELETE") });
}
