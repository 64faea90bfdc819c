import { declaredColumns } from "../core/columns.ts";
import { type Format, LINE_OUTPUT, TEXT_READ_OPTIONS } from "../core/format.ts";
import type { ReadOptions } from "../core/options.ts";
import { plainTextInput } from "../text/plain-text.ts";
import { csvInput } from "./reader.ts";
import { csvOutput } from "./writer.ts";

const LINE_OPTIONS = [...TEXT_READ_OPTIONS, "csv_use_header_line", "enable_file_split"] as const;
const FIELD_OPTIONS = [...LINE_OPTIONS, "field_delimiter", "quote_char", "null_format", "allow_short_rows"] as const;

export const csvFormat: Format = {
  ...LINE_OUTPUT,
  traits: { isUntyped: true },
  readOptions: () => FIELD_OPTIONS,
  writeOptions: [
    ...LINE_OUTPUT.writeOptions,
    "field_delimiter",
    "quote_char",
    "null_format",
    "enable_header_write",
    "escape_formulas",
  ],
  commandOptions: { ...LINE_OUTPUT.commandOptions, enable_header_write: true },
  input: () => csvInput,
  output: csvOutput,
};

/** Hive's delimited text. */
export const textFormat: Format = {
  ...csvFormat,
  traits: { isUntyped: true, isHive: true },
  // Without a header, the target may still give the columns.
  readOptions: (options) => (isPlain(options) && options.csv_use_header_line !== false ? LINE_OPTIONS : FIELD_OPTIONS),
  commandOptions: LINE_OUTPUT.commandOptions,
  soleColumn: (options) => (isPlain(options) ? "content" : undefined),
  input: (options) => (isPlain(options) ? plainTextInput : csvInput),
};

/** Whether each line is one value, as in SeaTunnel when nothing says that the text has fields. */
function isPlain(options: ReadOptions): boolean {
  return !declaredColumns(options) && !options.csv_use_header_line && options.written_by !== "postgres";
}
