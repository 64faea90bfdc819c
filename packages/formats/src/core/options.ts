import { adjustable, OptionsError, tableOption, z } from "@outfall/connector-api";
import { addProblem, timeZoneOption, typeOption } from "@outfall/connector-api/options";

const EPOCH_UNITS = ["SECONDS", "MILLIS", "MICROS", "NANOS"] as const;
const DEFAULT_RECORD_LENGTH = 16 * 1024 * 1024;
/** The text window doubles as it grows, so twice this length must fit in a JavaScript string. */
const MAX_RECORD_LENGTH = 200_000_000;

const delimiter = z
  .string()
  .min(1)
  // A job file has no Java escapes for control characters, so SeaTunnel's users write \t and \001 as plain text.
  .transform((text) => text.replaceAll("\\t", "\t").replaceAll("\\001", "\u0001"))
  .refine((text) => !/["\r\n\ufeff]/.test(text), {
    message: "A field delimiter cannot contain a quote or a line break.",
    params: { suggestion: 'Use a delimiter such as ",", ";" or "\\t".' },
  });

const encoding = z.string().superRefine((label, context) => {
  try {
    new TextDecoder(label);
  } catch {
    const suggestion = 'Use a name such as "UTF-8", "UTF-16", "GBK" or "windows-1252".';
    addProblem(context, { path: [], message: `The encoding "${label}" is unknown.`, suggestion });
  }
});

/** The options that reading and writing share. */
const textShape = {
  field_delimiter: delimiter.optional().describe("The field separator. By default a comma for csv, \\001 for text."),
  quote_char: z.string().max(1).default('"').describe("The quote around a csv or text field. Empty turns quoting off."),
  null_format: z.string().default("").describe("The unquoted text that means null in csv and text."),
  encoding: encoding.default("UTF-8").describe("The character encoding of csv, text and JSON."),
  date_format: z.string().optional().describe("A Java pattern for dates, such as dd/MM/yyyy. ISO 8601 by default."),
  time_format: z.string().optional().describe("A Java pattern for times of day. ISO 8601 by default."),
  datetime_format: z.string().optional().describe("A Java pattern for timestamps. ISO 8601 by default."),
};

export const readShape = {
  file_format_type: z
    .enum(["csv", "text", "json", "parquet", "debezium_json", "dead_letter"])
    .describe("The format of the files."),
  schema: tableOption.optional().describe("The columns and their types. By default they come from the first file."),
  read_columns: z.array(z.string()).min(1).optional().describe("The columns to read, in this order; all by default."),
  csv_use_header_line: z.boolean().optional().describe("Whether the first line after any skipped lines is a header."),
  skip_header_row_number: z.int().min(0).default(0).describe("The number of lines to skip at the start of each file."),
  ...textShape,
  written_by: z.enum(["cqlsh", "dsbulk"]).optional().describe("The tool that exported the files."),
  timezone: timeZoneOption.optional().describe("The time zone of timestamps that have no offset; UTC by default."),
  epoch_unit: z.enum(EPOCH_UNITS).optional().describe("The unit of a whole number in a time or timestamp column."),
  epoch_units: z
    .record(z.string(), z.string().toUpperCase().pipe(z.enum(EPOCH_UNITS)))
    .optional()
    .describe("Overrides epoch_unit for the named columns, such as { created = MICROS }."),
  max_record_length: adjustable(z.int().min(1).max(MAX_RECORD_LENGTH))
    .default(DEFAULT_RECORD_LENGTH)
    .describe("The maximum number of characters in one record."),
};

export const writeShape = {
  file_format_type: z.enum(["csv", "text", "json", "parquet"]).default("csv").describe("The format of the files."),
  enable_header_write: z.boolean().default(false).describe("Whether each csv or text file starts with a header line."),
  ...textShape,
  row_delimiter: z.enum(["\n", "\r\n"]).default("\n").describe("The line break to write."),
  escape_formulas: z.boolean().default(false).describe("Put ' before text that a spreadsheet would run as a formula."),
  compress_codec: z.enum(["none", "gzip", "snappy"]).default("none").describe("The codec. Snappy is only for Parquet."),
  parquet_timestamp_unit: z
    .enum(["MILLIS", "MICROS", "NANOS"])
    .default("MICROS")
    .describe("The unit of Parquet timestamps. A timestamp that does not fit the unit exactly is a bad row."),
  parquet_time_type: z
    .enum(["STRING", "MICROS", "NANOS"])
    .default("STRING")
    .describe("How a time of day is stored: as text, or as a Parquet TIME in this unit. Spark cannot open a TIME."),
  parquet_decimal_types: z
    .record(z.string(), typeOption)
    .optional()
    .describe('The precision and scale of decimal columns, such as { price = "decimal(18, 2)" }.'),
};

export type ReadOptions = z.output<z.ZodObject<typeof readShape>>;
export type WriteOptions = z.output<z.ZodObject<typeof writeShape>>;

/** Whether the format holds changes. Changes must be applied in order, so one reader must read all the inputs. */
export function isOrdered({ file_format_type: format }: ReadOptions): boolean {
  return format === "debezium_json" || format === "dead_letter";
}

export function optionError(option: string, message: string, suggestion: string): OptionsError {
  return new OptionsError({ path: [option], message, suggestion });
}
