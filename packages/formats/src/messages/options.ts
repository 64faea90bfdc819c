import { z } from "@outfall/connector-api";
import { type ReadOptions, readShape } from "../core/options.ts";

export const messageWriteShape = {
  format: z
    .enum(["json", "text", "debezium_json", "canal_json"])
    .default("json")
    .describe("The format of the messages."),
  field_delimiter: z.string().min(1).default(",").describe("The field separator of the text format."),
};

export const messageReadShape = {
  ...messageWriteShape,
  schema: readShape.schema.describe(
    'The columns and their types. By default each message is one text column, "content".',
  ),
  column_names: readShape.column_names.describe("The columns, if the target gives their types."),
  infer_schema: z.boolean().default(false).describe("Whether the first messages give the columns. Not for text."),
  date_format: readShape.date_format,
  time_format: readShape.time_format,
  datetime_format: readShape.datetime_format,
  timezone: readShape.timezone,
  epoch_unit: readShape.epoch_unit,
  epoch_units: readShape.epoch_units,
};

export type MessageWriteOptions = z.output<z.ZodObject<typeof messageWriteShape>>;
export type MessageReadOptions = z.output<z.ZodObject<typeof messageReadShape>>;

export function holdsChanges({ format }: MessageWriteOptions): boolean {
  return format === "debezium_json" || format === "canal_json";
}

/** The options with which a file's values would be read in the same way. */
export function asReadOptions(options: MessageReadOptions): ReadOptions {
  const { format, schema, column_names, date_format, time_format, datetime_format } = options;
  const { timezone, epoch_unit, epoch_units } = options;
  return {
    ...z.object(readShape).parse({ file_format_type: format === "canal_json" ? "json" : format }),
    schema: schema?.columns.length ? schema : undefined,
    ...{ column_names, date_format, time_format, datetime_format, timezone, epoch_unit, epoch_units },
  };
}
