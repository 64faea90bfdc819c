import { type BadRecord, type Field, isValueError, type Row, type RowsEvent } from "@outfall/connector-api";
import {
  type ByteColumn,
  type BytePath,
  type ByteRows,
  byteBatch,
  consecutiveOrigin,
  NULL_CELL,
} from "@outfall/connector-api/bytes";
import { cellDecoder, isReadAsBinary } from "../codecs/from-binary.ts";
import { canFail } from "../codecs/from-text.ts";
import { textEncoder } from "../codecs/to-text.ts";
import { toColumn } from "../codecs/types.ts";
import type { PgColumn } from "../server/catalog.ts";
import { type DecodedRow, decodeRow } from "./bad-record.ts";
import { findCells, type RowChunk } from "./row-chunk.ts";

/** Turns the chunks of one scan into batches. */
export class ChunkDecoder {
  private readonly fields: readonly Field[];
  private readonly cells: readonly ByteColumn[];
  private readonly fallible: readonly ByteColumn[];

  constructor(
    private readonly columns: readonly PgColumn[],
    private readonly bytePath: BytePath | undefined,
  ) {
    this.fields = columns.map(toColumn);
    this.cells = columns.map(({ type }, cell) => ({ cell, ...cellDecoder(type) }));
    this.fallible = this.cells.filter(({ cell }) => canFail((this.fields[cell] as Field).type));
  }

  locate(chunk: RowChunk): ByteRows {
    const { cells: columns } = this;
    const width = columns.length;
    const decode = (): { rows: Row[] } => ({ rows: this.decodeAll(rows) as Row[] });
    const rows: ByteRows = { ...chunk, width, columns, offsets: findCells(chunk, width), decode };
    return rows;
  }

  /** The rows are numbered from `first` on, within `source`. */
  toEvent(rows: ByteRows, source: string, first: number): Pick<RowsEvent, "batch" | "badRecords" | "inputBytes"> {
    const inputBytes = rows.buffer.length;
    if (this.bytePath && this.areAllReadable(rows)) {
      return { batch: byteBatch(rows, consecutiveOrigin(source, "row", first, rows.count)), inputBytes };
    }
    this.bytePath?.decline("some rows have values that cannot be read");
    const good: Row[] = [];
    const numbers: number[] = [];
    const badRecords: BadRecord[] = [];
    for (const [index, row] of this.decodeAll(rows).entries()) {
      if ("reason" in row) badRecords.push({ ...row, number: first + index });
      else {
        good.push(row);
        numbers.push(first + index);
      }
    }
    return { batch: { rows: good, origin: { source, unit: "row", numbers } }, badRecords, inputBytes };
  }

  /** The last row's values in these columns, as text that the server can read back. They must not be null. */
  lastValues({ buffer, offsets, count, width }: ByteRows, wanted: readonly PgColumn[]): string[] {
    return wanted.map(({ name, type }) => {
      const cell = this.columns.findIndex((column) => column.name === name);
      const [start = 0, end = 0] = offsets.subarray(2 * ((count - 1) * width + cell));
      if (!isReadAsBinary(type)) return buffer.toString("utf8", start, end);
      const rowType = (this.fields[cell] as Field).type;
      return textEncoder(rowType, rowType)?.((this.cells[cell] as ByteColumn).decode(buffer, start, end)) as string;
    });
  }

  private decodeAll({ buffer, offsets, count, width }: ByteRows): DecodedRow[] {
    let slot = 0;
    const decode = (cell: number) => {
      const start = offsets[slot + 2 * cell] as number;
      const end = offsets[slot + 2 * cell + 1] as number;
      return start === NULL_CELL ? null : (this.cells[cell] as ByteColumn).decode(buffer, start, end);
    };
    const textOf = (cell: number): string =>
      buffer.toString("utf8", offsets[slot + 2 * cell], offsets[slot + 2 * cell + 1]);
    const rows: DecodedRow[] = [];
    for (; rows.length < count; slot += 2 * width) rows.push(decodeRow(this.fields, decode, textOf));
    return rows;
  }

  /** A batch of bytes is decoded later, when a bad value could no longer be reported as a bad record. */
  private areAllReadable({ buffer, offsets, width }: ByteRows): boolean {
    try {
      for (const { cell, decode } of this.fallible) {
        for (let slot = 2 * cell; slot < offsets.length; slot += 2 * width) {
          if (offsets[slot] !== NULL_CELL) decode(buffer, offsets[slot] as number, offsets[slot + 1] as number);
        }
      }
      return true;
    } catch (error) {
      if (!isValueError(error)) throw error;
      return false;
    }
  }
}
