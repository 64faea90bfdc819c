import type { FileSinkOptions } from "../config.ts";
import type { OutputColumn, OutputFormat } from "../format.ts";

/** A job loads only the libraries of the formats that it uses. Throws `OptionsError`. */
export async function loadFormat(options: FileSinkOptions, columns: readonly OutputColumn[]): Promise<OutputFormat> {
  switch (options.file_format_type) {
    case "csv":
    case "text":
      return (await import("./delimited.ts")).delimited(options, columns);
    case "json":
      return (await import("./json-lines.ts")).jsonLines(options, columns);
    case "parquet":
      return (await import("./parquet.ts")).parquet(options, columns);
  }
}
