import { type BadRecord, type Field, isValueError, type Row, type RowsEvent } from "@outfall/connector-api";
import type { Encoding } from "@outfall/connector-api/bytes";
import { type ByteRows, columnBatch, consecutiveOrigin, NULL_CELL, Vector } from "@outfall/connector-api/bytes";
import type { CellDecoder } from "../codecs/from-binary.ts";
import { cellDecoder, isReadAsBinary } from "../codecs/from-binary.ts";
import { canFail } from "../codecs/from-text.ts";
import { textEncoder } from "../codecs/to-text.ts";
import { toColumn } from "../codecs/types.ts";
import type { PgColumn } from "../server/catalog.ts";
import { type DecodedRow, decodeRow } from "./bad-record.ts";
import { findCells, type RowChunk } from "./row-chunk.ts";

type LocatedRows = Omit<ByteRows, "columns">;

/** Turns the chunks of one scan into batches. */
export class ChunkDecoder {
  private readonly fields: readonly Field[];
  private readonly cells: readonly CellDecoder[];

  constructor(private readonly columns: readonly PgColumn[]) {
    this.fields = columns.map(toColumn);
    this.cells = columns.map(({ type }) => cellDecoder(type));
  }

  locate(chunk: RowChunk): LocatedRows {
    const width = this.cells.length;
    return { ...chunk, width, offsets: findCells(chunk, width) };
  }

  /** The rows are numbered from `first` on, within `source`. */
  toEvent(rows: LocatedRows, source: string, first: number): Pick<RowsEvent, "batch" | "badRecords" | "inputBytes"> {
    const inputBytes = rows.buffer.length;
    try {
      const origin = consecutiveOrigin(source, "row", first, rows.count);
      return {
        batch: columnBatch(
          this.cells.map((_, cell) => this.vectorOf(rows, cell)),
          rows.count,
          { origin },
        ),
        inputBytes,
      };
    } catch (error) {
      if (!isValueError(error)) throw error;
    }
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
  lastValues({ buffer, offsets, count, width }: LocatedRows, wanted: readonly PgColumn[]): string[] {
    return wanted.map(({ name, type }) => {
      const cell = this.columns.findIndex((column) => column.name === name);
      const [start = 0, end = 0] = offsets.subarray(2 * ((count - 1) * width + cell));
      if (!isReadAsBinary(type)) return buffer.toString("utf8", start, end);
      const rowType = (this.fields[cell] as Field).type;
      return textEncoder(rowType, rowType)?.((this.cells[cell] as CellDecoder).decode(buffer, start, end)) as string;
    });
  }

  private decodeAll({ buffer, offsets, count, width }: LocatedRows): DecodedRow[] {
    let slot = 0;
    const decode = (cell: number) => {
      const start = offsets[slot + 2 * cell] as number;
      const end = offsets[slot + 2 * cell + 1] as number;
      return start === NULL_CELL ? null : (this.cells[cell] as CellDecoder).decode(buffer, start, end);
    };
    const textOf = (cell: number): string =>
      buffer.toString("utf8", offsets[slot + 2 * cell], offsets[slot + 2 * cell + 1]);
    const rows: DecodedRow[] = [];
    for (; rows.length < count; slot += 2 * width) rows.push(decodeRow(this.fields, decode, textOf));
    return rows;
  }

  /** Throws `ValueError` for a bad value. Later, such a value could no longer be reported as a bad record. */
  private vectorOf({ buffer, offsets, count, width }: LocatedRows, cell: number): Vector {
    const { decode, encoding, convert } = this.cells[cell] as CellDecoder;
    const own = Vector.ofBytes({
      buffer,
      offsets,
      first: 2 * cell,
      stride: 2 * width,
      decode,
      encoding: convert ? undefined : encoding,
    });
    const converted = convert && own.convert(count, convert, encoding as Encoding);
    if (converted || !canFail((this.fields[cell] as Field).type)) return converted ?? own;
    return Vector.ofValues(Array.from({ length: count }, (_, row) => own.value(row)));
  }
}
