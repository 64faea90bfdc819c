import { adjustable, defineOptions, z } from "@outfall/connector-api";
import { addProblem } from "@outfall/connector-api/options";
import { readShape } from "@outfall/formats";
import { pathOption } from "../storage/path-option.ts";
import type { Storage, StorageFactory } from "../storage/storage.ts";

const filter = z.string().transform((pattern, context) => {
  try {
    return new RegExp(`^(?:${pattern})$`);
  } catch {
    const suggestion = 'Write a regular expression, such as ".*\\\\.csv" for *.csv.';
    addProblem(context, { path: [], message: "The pattern is not a regular expression.", suggestion });
    return z.NEVER;
  }
});

const path = pathOption.describe("A file, or a directory. Subdirectories are read too.");
const format = readShape.file_format_type;
const codec = z.enum(["none", "gzip", "gz"]).default("none");

const tableShape = {
  path,
  ...readShape,
  file_filter_pattern: filter.optional().describe("A regular expression that must match a file's whole name or path."),
  filename_extension: z.string().min(1).optional().describe("Read only files whose name ends with this text."),
  read_partitions: z
    .array(z.string().min(1))
    .min(1)
    .optional()
    .describe("Read only these directories below path, such as day=2031-04-05."),
  parse_partition_from_path: z.boolean().default(true).describe("Whether a directory named key=value adds a column."),
  watch: z.boolean().default(false).describe("Keep reading new files. Needs a streaming job."),
  delimiter: readShape.field_delimiter.describe("The older name of field_delimiter."),
  row_delimiter: z
    .enum(["\n", "\r\n", "\r"])
    .optional()
    .describe("Accepted for SeaTunnel's jobs. All three line breaks are always recognised."),
  compress_codec: codec.describe("The compression of the files. A file named *.gz is always read as gzip."),
  archive_compress_codec: codec.describe("The same as compress_codec."),
  enable_file_split: adjustable(z.boolean())
    .optional()
    .describe(
      "Whether a large file is read in parallel. By default yes, unless row order matters to a sink, as it does to Cassandra.",
    ),
  file_split_size: adjustable(z.int().min(1))
    .optional()
    .describe(
      "The size of each part of a split file, in bytes. By default the input is divided evenly among subtasks.",
    ),
};

export const tableOptions = defineOptions(tableShape);

export const fileSourceOptions = defineOptions(
  {
    ...tableShape,
    path: path.optional().describe(path.description ?? ""),
    file_format_type: format.optional().describe(format.description ?? ""),
    tables_configs: z.array(tableOptions).min(1).optional().describe("Several tables. Each takes the options above."),
  },
  { exclusive: [["path", "tables_configs"]], bundled: [["path", "file_format_type"]] },
);

export type FileSourceOptions = z.output<typeof fileSourceOptions>;
type TableOptions = z.output<typeof tableOptions>;
/** The options of one table, and the storage that its `path` points to. */
export type TableConfig = TableOptions & { readonly storage: Storage };

export function tablesOf<O extends FileSourceOptions>(options: O, createStorage: StorageFactory<O>): TableConfig[] {
  return (options.tables_configs ?? [options as TableOptions]).map((table) => ({
    ...table,
    field_delimiter: table.field_delimiter ?? table.delimiter,
    storage: createStorage(table.path, options),
  }));
}
