import { isValueError } from "@outfall/connector-api";
import {
  type ByteColumn,
  type ByteRows,
  type ByteWriter,
  type CellConverter,
  NULL_CELL,
  textParser,
} from "@outfall/connector-api/bytes";
import type { Target, TargetColumn } from "../../cells/target.ts";
import { isCounter, isKey, isMultiCell } from "../../cluster/catalog.ts";
import { encodingOf } from "../../codecs/cql-type.ts";
import { NULL_LENGTH } from "../../codecs/encode.ts";
import { UNSET_LENGTH } from "../../protocol/frames.ts";
import { MAX_KEY_BYTES } from "../../protocol/tokens.ts";
import { CELL_OVERHEAD, ELEMENT_OVERHEAD } from "./mutation-size.ts";

/** What `ByteCell.write` returns for a value that the column does not take. The general path then gives the reason. */
export const REFUSED = -1;

/** Writes one column's cells of a byte batch. A cell is copied, or parsed from its bytes, or else goes through a value. */
export class ByteCell {
  readonly isKey: boolean;
  readonly isPartitionKey: boolean;
  readonly timeCell: number | undefined;
  readonly input: ByteColumn;
  /** Set if the input is text in the usual spelling of this type. */
  readonly parsedAs: string | undefined;
  private readonly isCopied: boolean;
  private readonly parse: CellConverter | undefined;
  private readonly nullLength: number;
  /** As in `cellOverhead`: the bytes that the server adds for any value, and for each element. */
  readonly overhead: number;
  private readonly elementOverhead: number;

  static allOf(columns: readonly TargetColumn[], target: Target, rows: ByteRows): ByteCell[] {
    const { buffer } = rows;
    const source = new DataView(buffer.buffer, buffer.byteOffset, buffer.length);
    return columns.map((column) => new ByteCell(column, target, rows, source));
  }

  private constructor(
    private readonly column: TargetColumn,
    { style, ignoresNulls }: Target,
    private readonly rows: ByteRows,
    private readonly source: DataView,
  ) {
    const { type } = column;
    this.input = rows.columns[column.inputIndex] as ByteColumn;
    this.isKey = isKey(column);
    this.isPartitionKey = column.role === "partition_key";
    this.timeCell = this.input.timeCell;
    const encoding = encodingOf(type);
    this.isCopied = encoding !== undefined && encoding === this.input.encoding;
    const hasOwnSpelling = type.kind === "timestamp" ? style.zone : "element" in type && style.dialect === "cqlsh";
    this.parsedAs = this.input.encoding === "text" && !hasOwnSpelling ? encoding : undefined;
    this.parse = this.parsedAs === undefined ? undefined : textParser(this.parsedAs);
    this.nullLength = ignoresNulls || isCounter(column) ? UNSET_LENGTH : NULL_LENGTH;
    const fields = type.kind === "udt" && isMultiCell(column) ? type.fields.length : 0;
    this.overhead = this.isKey ? 0 : CELL_OVERHEAD + ELEMENT_OVERHEAD * fields;
    this.elementOverhead = isMultiCell(column) && type.kind !== "udt" ? ELEMENT_OVERHEAD : 0;
  }

  /** Whether a value needs only a copy of its bytes, and adds only `overhead`. */
  get isPlainCopy(): boolean {
    return this.isCopied && this.elementOverhead === 0;
  }

  /** `row` is the index of the row's first offset. */
  isNull(row: number): boolean {
    return this.rows.offsets[row + 2 * this.input.cell] === NULL_CELL;
  }

  /** Writes the cell with its length. Returns the bytes that the server adds to its size, or `REFUSED`. */
  write(out: ByteWriter, row: number): number {
    const slot = row + 2 * this.input.cell;
    const start = this.rows.offsets[slot] as number;
    const end = this.rows.offsets[slot + 1] as number;
    if (start === NULL_CELL) return this.writeNull(out);
    const cell = out.beginCell();
    if (this.isCopied) out.copy(this.source, start, end);
    else if (!this.parse?.(this.source, start, end, out)) return this.writeThroughValue(out, cell, start, end);
    return this.finish(out, cell);
  }

  private writeThroughValue(out: ByteWriter, cell: number, start: number, end: number): number {
    const { parse, encode } = this.column;
    out.length = cell;
    try {
      const given = this.input.decode(this.rows.buffer, start, end);
      const value = parse && typeof given === "string" ? parse(given) : given;
      if (value === null) return this.writeNull(out);
      out.beginCell();
      encode(out, value);
      return this.finish(out, cell);
    } catch (error) {
      if (!isValueError(error)) throw error;
      return REFUSED;
    }
  }

  private writeNull(out: ByteWriter): number {
    out.int32(this.nullLength);
    return this.isKey ? REFUSED : this.overhead;
  }

  private finish(out: ByteWriter, cell: number): number {
    out.endCell(cell);
    if (this.isKey) return out.length - cell - 4 > MAX_KEY_BYTES ? REFUSED : 0;
    return this.elementOverhead === 0
      ? this.overhead
      : this.overhead + this.elementOverhead * out.view.getInt32(cell + 4);
  }
}
