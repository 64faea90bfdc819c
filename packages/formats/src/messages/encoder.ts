import { type Row, type Value, ValueError, z } from "@outfall/connector-api";
import { formatTimestamp, formatType, jsonWriter, textWriter } from "@outfall/connector-api/values";
import { optionError, writeShape } from "../core/options.ts";
import { encodeCells, type OutputColumn } from "../core/output.ts";
import { jsonLinesOutput } from "../json/writer.ts";
import { isNested } from "../values/cell-readers.ts";
import type { MessageWriteOptions } from "./options.ts";

/**
 * An insert has only `after`, and a delete only `before`. Only the formats for changes take a `before`.
 * Throws `ValueError`: see `rejectionOf`.
 */
export type MessageEncoder = (before: Row | undefined, after: Row | undefined) => string;

/** Throws `OptionsError` if the format does not fit the columns. */
export async function loadMessageEncoder(
  options: MessageWriteOptions,
  columns: readonly OutputColumn[],
): Promise<MessageEncoder> {
  if (options.format === "debezium_json") {
    // Debezium ends a timestamp in text with a Z, and SeaTunnel skips an event whose timestamp has none.
    const withZone = (value: Value): string => `${formatTimestamp(value as bigint)}Z`;
    const encoders = columns.map(({ name, type }): ((value: Value) => string) => {
      const write = jsonWriter(type, ({ kind }) => (kind === "timestamp" ? withZone : undefined));
      const key = `${JSON.stringify(name)}:`;
      return (value) => key + write(value);
    });
    const encode = (row: Row): string => `{${encodeCells(row, columns, encoders)}}`;
    return (before, after) => {
      const op = before ? (after ? "u" : "d") : "c";
      return `{"before":${before ? encode(before) : null},"after":${after ? encode(after) : null},"op":"${op}"}`;
    };
  }
  const encode = await loadKeyEncoder(options, columns);
  if (options.format !== "canal_json") return (_, after) => encode(after as Row);
  return (before, after) =>
    before && after
      ? `{"data":[${encode(after)}],"old":[${encode(before)}],"type":"UPDATE"}`
      : `{"data":[${encode((after ?? before) as Row)}],"type":"${after ? "INSERT" : "DELETE"}"}`;
}

/** Writes some columns of a row: as text for the text format, and otherwise as a JSON object. */
export async function loadKeyEncoder(
  { format, field_delimiter: delimiter }: MessageWriteOptions,
  columns: readonly OutputColumn[],
): Promise<(row: Row) => string> {
  if (format !== "text")
    return (await jsonLinesOutput(z.object(writeShape).parse({}), columns)).encode as (row: Row) => string;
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
  return (row) => encodeCells(row, columns, encoders).join(delimiter);
}
