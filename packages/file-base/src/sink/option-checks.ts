import type { DataType, OptionProblem, Table } from "@outfall/connector-api";
import { unusedOptions } from "@outfall/connector-api/options";
import { type Format, holdsKind } from "@outfall/formats";
import { type FileSinkOptions, fileSinkOptions, targetKindOf } from "./config.ts";

/** The options that only some formats have. */
const FORMAT_OPTIONS = [
  "field_delimiter",
  "quote_char",
  "null_format",
  "enable_header_write",
  "escape_formulas",
  "encoding",
  "row_delimiter",
  "date_format",
  "time_format",
  "datetime_format",
  "mark_instants",
  "sheet_name",
  "parquet_timestamp_unit",
  "parquet_time_type",
  "parquet_uuid_type",
  "parquet_decimal_types",
] as const;

export function unusedSinkOptions(
  options: FileSinkOptions,
  { writeOptions = [] }: Format,
  tables: readonly Table[],
): OptionProblem[] {
  const { file_format_type: format, custom_filename: isNamed, have_partition: mayPartition } = options;
  // A job for several tables, such as a whole keyspace, may set a format for a type that no table has yet.
  const has = (kind: DataType["kind"]): boolean =>
    tables.length > 1 ||
    tables.some(({ columns, evolves }) => evolves || columns.some(({ type }) => holdsKind(type, [kind])));
  const problems = unusedOptions(fileSinkOptions, options, [
    {
      options: FORMAT_OPTIONS.filter((name) => !writeOptions.includes(name)),
      isMet: false,
      appliesOnly: `to other formats than ${format}`,
    },
    {
      options: ["enable_manifest", "batch_size", "custom_filename", "filename_extension"],
      isMet: targetKindOf(options) === "directory",
      appliesOnly: "to a directory",
    },
    {
      options: ["single_file", "data_save_mode", "schema_save_mode"],
      isMet: targetKindOf(options) !== "standard output",
      appliesOnly: "to files",
    },
    { options: ["date_format"], isMet: has("date"), appliesOnly: "to date columns" },
    { options: ["time_format", "parquet_time_type"], isMet: has("time"), appliesOnly: "to time columns" },
    {
      options: ["datetime_format", "parquet_timestamp_unit"],
      isMet: has("timestamp"),
      appliesOnly: "to timestamp columns",
    },
    {
      options: ["file_name_expression", "filename_time_format"],
      isMet: isNamed,
      appliesOnly: "with custom_filename = true",
    },
    {
      options: ["filename_time_format"],
      isMet: options.file_name_expression.includes("${now}"),
      appliesOnly: "to ${now} in file_name_expression",
    },
    { options: ["partition_by"], isMet: mayPartition, appliesOnly: "with have_partition = true" },
    {
      options: ["partition_dir_expression", "is_partition_field_write_in_file"],
      isMet: mayPartition && Boolean(options.partition_by?.length),
      appliesOnly: 'with "partition_by"',
    },
  ]);
  if (options.is_enable_transaction !== false) return problems;
  const message = 'Option "is_enable_transaction" has no effect here.';
  const suggestion = "Files are always staged and then committed.";
  return [...problems, { path: ["is_enable_transaction"], message, suggestion }];
}
