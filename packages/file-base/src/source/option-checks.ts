import type { DataType, OptionProblem } from "@outfall/connector-api";
import { suggestChoice, unusedOptions } from "@outfall/connector-api/options";
import { indexOfName } from "@outfall/connector-api/values";
import { holdsKind, namesOf, optionError, PATTERN_OPTIONS } from "@outfall/formats";
import { type TableConfig, tableOptions } from "./config.ts";
import { isInDirectory } from "./files.ts";

const TEXT_OPTIONS = ["encoding", "skip_header_row_number", "row_delimiter", "max_record_length"] as const;
const TEMPORAL_OPTIONS = [...Object.values(PATTERN_OPTIONS), "timezone", "epoch_unit", "epoch_units"] as const;

/** Returns a warning for each option that has no effect. Throws `OptionsError` if ignoring it would change the data. */
export function checkOptionsInUse(options: TableConfig, files: readonly string[]): OptionProblem[] {
  const { schema, file_format_type: format, watch } = options;
  const isSingleFile = files[0] === "";
  const isCsvOrText = format === "csv" || format === "text";
  const hasFields = format === "csv" || (format === "text" && Boolean(schema || options.csv_use_header_line));
  const isSplittable = (isCsvOrText || format === "json") && !watch;
  const maySplit = options.enable_file_split !== false;
  const has = (...kinds: DataType["kind"][]): boolean =>
    schema?.columns.some(({ type }) => holdsKind(type, kinds)) ?? true;

  for (const partition of options.read_partitions ?? []) {
    if (watch || files.some((name) => isInDirectory(name, partition))) continue;
    const message = `"${options.path}" has no file in a directory "${partition}".`;
    throw optionError("read_partitions", message, "Use the name of a directory, such as day=2031-04-05.");
  }
  const names = namesOf(schema?.columns ?? []);
  for (const name of schema ? Object.keys(options.epoch_units ?? {}) : []) {
    const column = schema?.columns[indexOfName(name, names)];
    if (column && holdsKind(column.type, ["time", "timestamp"])) continue;
    const advice = column ? "Remove the entry, or change the column's type." : suggestChoice(name, names);
    throw optionError("epoch_units", `The schema has no time or timestamp column "${name}".`, advice);
  }
  const defaults = (schema?.columns ?? []).filter(({ defaultValue }) => defaultValue !== undefined);
  return [
    ...(schema ? [] : checkWithoutSchema(options)),
    ...defaults.map(({ name }) => ({
      path: ["schema"],
      message: `The defaultValue of "${name}" has no effect on the rows: an empty field is read as null.`,
      suggestion: "To replace the nulls, use a Script transform.",
    })),
    ...unusedOptions(tableOptions, options, [
      {
        options: ["field_delimiter", "delimiter", "quote_char", "null_format"],
        isMet: hasFields,
        appliesOnly: "to csv, and to text that has a schema or a header",
      },
      { options: ["csv_use_header_line"], isMet: isCsvOrText, appliesOnly: "to csv and text" },
      {
        options: ["delimiter"],
        isMet: options.delimiter === options.field_delimiter,
        appliesOnly: 'without "field_delimiter"',
      },
      {
        options: [...TEXT_OPTIONS, "compress_codec", "archive_compress_codec"],
        isMet: format !== "parquet",
        appliesOnly: "to text formats, and not to Parquet",
      },
      {
        options: ["enable_file_split", "file_split_size"],
        isMet: isSplittable,
        appliesOnly: "to csv, text and json files that are not watched",
      },
      { options: ["file_split_size"], isMet: maySplit, appliesOnly: "when files may be split" },
      {
        options: ["file_filter_pattern", "filename_extension", "parse_partition_from_path"],
        isMet: !isSingleFile,
        appliesOnly: 'when "path" is a directory',
      },
      { options: ["date_format"], isMet: has("date"), appliesOnly: "to date columns" },
      { options: ["time_format"], isMet: has("time"), appliesOnly: "to time columns" },
      { options: ["datetime_format", "timezone"], isMet: has("timestamp"), appliesOnly: "to timestamp columns" },
      { options: ["epoch_unit"], isMet: has("time", "timestamp"), appliesOnly: "to time and timestamp columns" },
      {
        options: ["epoch_unit", "epoch_units"],
        isMet: (has("time") && !options.time_format) || (has("timestamp") && !options.datetime_format),
        appliesOnly: "to columns that have no time_format or datetime_format",
      },
    ]),
  ];
}

function checkWithoutSchema(options: TableConfig): OptionProblem[] {
  const hasOwnTypes = ["parquet", "debezium_json"].includes(options.file_format_type);
  return TEMPORAL_OPTIONS.filter((name) => options[name] !== undefined).map((option) => {
    const message = `Without a schema, "${option}" applies to no column.`;
    const suggestion = 'Add a "schema" that says which columns hold dates and times.';
    // The column would stay text, and the sink would parse that text without this option.
    if (!hasOwnTypes) throw optionError(option, message, suggestion);
    return { path: [option], message, suggestion };
  });
}
