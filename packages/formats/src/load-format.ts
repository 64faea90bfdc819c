import type { InputFormat } from "./core/input.ts";
import type { ReadOptions, WriteOptions } from "./core/options.ts";
import type { OutputColumn, OutputFormat } from "./core/output.ts";
import { csvInput } from "./csv/reader.ts";
import { csvOutput } from "./csv/writer.ts";
import { debeziumInput } from "./debezium/reader.ts";
import { deadLetterInput } from "./json/dead-letters.ts";
import { jsonLinesInput, jsonLinesOutput } from "./json/json-lines.ts";
import { plainTextInput } from "./text/plain-text.ts";

// Parquet is imported on demand, so that a job without Parquet does not load its libraries.

export async function loadInputFormat(options: ReadOptions): Promise<InputFormat> {
  const type = options.file_format_type;
  if (type === "parquet") return (await import("./parquet/reader.ts")).parquetInput;
  const text = options.schema || options.csv_use_header_line ? csvInput : plainTextInput;
  return { csv: csvInput, text, json: jsonLinesInput, dead_letter: deadLetterInput, debezium_json: debeziumInput }[
    type
  ];
}

/** Throws `OptionsError` if the options do not fit the columns. */
export async function loadOutputFormat(options: WriteOptions, columns: readonly OutputColumn[]): Promise<OutputFormat> {
  const type = options.file_format_type;
  if (type === "parquet") return (await import("./parquet/writer.ts")).parquetOutput(options, columns);
  return { csv: csvOutput, text: csvOutput, json: jsonLinesOutput }[type](options, columns);
}
