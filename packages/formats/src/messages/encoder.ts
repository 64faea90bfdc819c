import { optionError, type RowBatch, type Value, ValueError } from "@outfall/connector-api";
import { type ByteWriter, rowAt } from "@outfall/connector-api/bytes";
import { formatTimestamp, formatType, textWriter } from "@outfall/connector-api/values";
import { encodeCells, type OutputColumn } from "../core/output.ts";
import { type JsonStyle, objectWriter } from "../json/object-writer.ts";
import type { WriteRow } from "../text/line-output.ts";
import { isNested } from "../values/cell-readers.ts";
import type { MessageWriteOptions } from "./options.ts";

/**
 * Appends the message for the rows at these indexes. An insert has only `after`, and a delete only `before`. Only the
 * formats for changes take a `before`. Throws `ValueError`: see `rejectionOf`.
 */
export type WriteMessage = (out: ByteWriter, before: number | undefined, after: number | undefined) => void;

/** Throws `OptionsError` if the format does not fit the columns. */
export function messageEncoder(
  options: MessageWriteOptions,
  columns: readonly OutputColumn[],
): (batch: RowBatch) => WriteMessage {
  const { format } = options;
  // Debezium ends a timestamp in text with a Z, and SeaTunnel skips an event whose timestamp has none.
  const withZone = (value: Value): string => `${formatTimestamp(value as bigint)}Z`;
  const formatterFor: JsonStyle["formatterFor"] = ({ kind }) =>
    format === "debezium_json" && kind === "timestamp" ? withZone : undefined;
  // A change event holds whole rows.
  const isEvent = format === "debezium_json" || format === "canal_json";
  const rowsOf =
    format === "text" ? keyEncoder(options, columns) : objectWriter(columns, { formatterFor, hasAllMembers: isEvent });
  return (batch) => {
    const writeRow = rowsOf(batch);
    if (!isEvent) return (out, _, after) => writeRow(out, after as number);
    return (out, before, after) => {
      for (const part of (format === "canal_json" ? canalEvent : debeziumEvent)(before, after)) {
        if (typeof part === "string") out.utf8(part);
        else writeRow(out, part);
      }
    };
  };
}

/** Text, and the indexes of the rows between it. */
type Parts = (string | number)[];

function debeziumEvent(before?: number, after?: number): Parts {
  const op = before === undefined ? "c" : after === undefined ? "d" : "u";
  return ['{"before":', before ?? "null", ',"after":', after ?? "null", `,"op":"${op}"}`];
}

function canalEvent(before?: number, after?: number): Parts {
  if (before !== undefined && after !== undefined)
    return ['{"data":[', after, '],"old":[', before, '],"type":"UPDATE"}'];
  return ['{"data":[', (after ?? before) as number, `],"type":"${after === undefined ? "DELETE" : "INSERT"}"}`];
}

/** Writes some columns of a row: as text for the text format, and otherwise as a JSON object. */
export function keyEncoder(
  { format, field_delimiter: delimiter }: MessageWriteOptions,
  columns: readonly OutputColumn[],
): (batch: RowBatch) => WriteRow {
  // A key decides the partition, so an absent field and a null must give the same bytes.
  if (format !== "text") return objectWriter(columns, { hasAllMembers: true });
  const encoders = columns.map(({ name, type }): ((value: Value) => string) => {
    if (isNested(type))
      throw optionError("format", `Text cannot hold the ${formatType(type)} column "${name}".`, "Use format = json.");
    const write = textWriter(type);
    return (value) => {
      const text = value === null ? "" : write(value);
      // With the delimiter "||", a field that ends in "|" would be cut too early.
      if ((text + delimiter).indexOf(delimiter) < text.length)
        throw new ValueError("the value holds the field_delimiter");
      if (!text.isWellFormed()) throw new ValueError("the text holds half of a surrogate pair");
      return text;
    };
  });
  return (batch) => (out, index) => void out.utf8(encodeCells(rowAt(batch, index), columns, encoders).join(delimiter));
}
