import { isValueError, type Value } from "@outfall/connector-api";
import {
  type ByteColumn,
  type ByteRows,
  ByteWriter,
  type CellConverter,
  NULL_CELL,
  textPrinter,
} from "@outfall/connector-api/bytes";
import type { WriteOptions } from "../core/options.ts";
import type { OutputColumn } from "../core/output.ts";
import { findSpecialByte } from "../text/find-byte.ts";
import { BACKSLASH, LINE_FEED, MAY_START_SPACE, RETURN } from "../text/scanner.ts";
import type { Dialect } from "./dialect.ts";

const FORMULA_SIGNS = Buffer.from("=+-@");

export interface FieldColumn extends OutputColumn {
  /** The general path's text for a value, with any quotes. Throws `ValueError`. */
  encode(value: Value): string;
  /** Whether an option changes the usual text of the column's type. */
  readonly hasPattern: boolean;
}

/** Writes cells as CSV lines. A cell that is rare or needs care becomes a value, and goes through its column's `encode`. */
export class CsvByteWriter {
  private readonly out = new ByteWriter();
  /** Holds a printed cell while it gets its quotes. */
  private readonly printed = new ByteWriter();
  private readonly delimiter: number;
  private readonly quote: number;
  private readonly nullText: string;
  private readonly nullLength: number;
  /** Marks the first bytes of fields that are left to `encode`: such a field may be blank, a mark or a formula. */
  private readonly delicate = Uint8Array.from(MAY_START_SPACE);
  private readonly delicateInText: Uint8Array;

  /** The delimiter and the quote must be one ASCII character each. */
  constructor(
    private readonly columns: readonly FieldColumn[],
    { delimiter, quote, nullText }: Dialect,
    private readonly options: WriteOptions,
  ) {
    this.delimiter = delimiter.charCodeAt(0);
    this.quote = quote.charCodeAt(0);
    this.nullText = nullText;
    this.nullLength = Buffer.byteLength(nullText);
    for (const byte of [BACKSLASH, ...Buffer.from(nullText).subarray(0, 1)]) this.delicate[byte] = 1;
    this.delicateInText = Uint8Array.from(this.delicate);
    for (const byte of options.escape_formulas ? FORMULA_SIGNS : []) this.delicateInText[byte] = 1;
  }

  encode(rows: ByteRows, first: number, end: number): { encoded: Buffer; count: number } {
    const { out, delimiter } = this;
    const { buffer, offsets, width } = rows;
    const source = new DataView(buffer.buffer, buffer.byteOffset, buffer.length);
    const fields = this.columns.map(({ index, type, encode, hasPattern }) => {
      const { cell, encoding = "", decode } = rows.columns[index] as ByteColumn;
      const print = hasPattern ? undefined : textPrinter(encoding);
      const delicate = type.kind === "string" ? this.delicateInText : this.delicate;
      return { cell, decode, encode, print, delicate, isText: encoding === "text" };
    });
    let row = first;
    let lineStart = 0;
    out.length = 0;
    try {
      for (; row < end; row++, lineStart = out.length) {
        for (let column = 0; column < fields.length; column++) {
          const { cell, decode, encode, print, delicate, isText } = fields[column] as (typeof fields)[number];
          const slot = 2 * (row * width + cell);
          const start = offsets[slot] as number;
          const stop = offsets[slot + 1] as number;
          if (column > 0) out.int8(delimiter);
          if (start === NULL_CELL) out.utf8(this.nullText);
          else if (isText && this.writeField(source, start, stop, delicate)) continue;
          else if (print && this.printField(print, source, start, stop, delicate)) continue;
          else out.utf8(encode(decode(buffer, start, stop)));
        }
        // A row of nulls needs a mark.
        if (this.nullLength === 0 && out.length - lineStart === fields.length - 1) break;
        out.utf8(this.options.row_delimiter);
      }
    } catch (error) {
      if (!isValueError(error)) throw error;
    }
    return { encoded: Buffer.from(out.buffer.subarray(0, lineStart)), count: row - first };
  }

  /** Writes nothing, and returns false, if the field is left to `encode`. */
  private writeField(source: DataView, start: number, end: number, delicate: Uint8Array): boolean {
    if (start === end || delicate[source.getUint8(start)] === 1) return false;
    if (this.needsQuotes(source, start, end)) this.writeQuoted(source, start, end);
    else this.out.copy(source, start, end);
    return true;
  }

  /** Like `writeField`, for a cell that is not text. */
  private printField(
    print: CellConverter,
    source: DataView,
    start: number,
    end: number,
    delicate: Uint8Array,
  ): boolean {
    const { out, printed } = this;
    const offset = out.length;
    if (!print(source, start, end, out) || delicate[out.view.getUint8(offset)] === 1) {
      out.length = offset;
      return false;
    }
    if (this.needsQuotes(out.view, offset, out.length)) {
      printed.length = 0;
      printed.copy(out.view, offset, out.length);
      out.length = offset;
      this.writeQuoted(printed.view, 0, printed.length);
    }
    return true;
  }

  private needsQuotes(source: DataView, start: number, end: number): boolean {
    const { delimiter, quote } = this;
    for (let at = start; ; at++) {
      at = findSpecialByte(source, at, end, delimiter, quote);
      if (at === end) return false;
      const byte = source.getUint8(at);
      if (byte === delimiter || byte === quote || byte === LINE_FEED || byte === RETURN) return true;
    }
  }

  private writeQuoted(source: DataView, start: number, end: number): void {
    const { out, quote } = this;
    let to = out.claim(2 * (end - start) + 2);
    const target = out.view;
    target.setUint8(to++, quote);
    for (let at = start; at < end; at++) {
      const byte = source.getUint8(at);
      target.setUint8(to++, byte);
      if (byte === quote) target.setUint8(to++, quote);
    }
    target.setUint8(to++, quote);
    out.length = to;
  }
}
