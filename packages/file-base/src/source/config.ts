import { adjustable, defineOptions, type Table, z } from "@outfall/connector-api";
import { addProblem } from "@outfall/connector-api/options";
import { type Format, fileReadShape, loadFormat, type ReadOption } from "@outfall/formats";
import { splitGlob } from "../storage/glob.ts";
import { pathOption } from "../storage/path-option.ts";
import type { SourceStorage, StorageFactory } from "../storage/storage.ts";

const filter = z.string().transform((pattern, context) => {
  try {
    return new RegExp(`^(?:${pattern})$`);
  } catch {
    const suggestion = 'Write a regular expression, such as ".*\\\\.csv" for *.csv.';
    addProblem(context, { path: [], message: "The pattern is not a regular expression.", suggestion });
    return z.NEVER;
  }
});

const path = pathOption.describe(
  "A file, a directory with its subdirectories, a glob such as in/*.csv, or - for standard input.",
);
const format = fileReadShape.file_format_type;

const tableShape = {
  path,
  ...fileReadShape,
  files: z
    .array(z.string().min(1))
    .min(1)
    .optional()
    .describe("Read only these files, in this order. The names are relative to path."),
  file_filter_pattern: filter.optional().describe("A regular expression that must match a file's whole name or path."),
  filename_extension: z.string().min(1).optional().describe("Read only files whose name ends with this text."),
  read_partitions: z
    .array(z.string().min(1))
    .min(1)
    .optional()
    .describe("Read only these directories below path, such as day=2031-04-05."),
  parse_partition_from_path: z.boolean().default(true).describe("Whether a directory named key=value adds a column."),
  read_all_files: adjustable(z.boolean())
    .default(false)
    .describe(
      "Whether to read files such as _old.csv, and those of an unfinished export or of a Delta, Hudi, Iceberg or Paimon table.",
    ),
  watch: z.boolean().default(false).describe("Keep reading new files. Needs a streaming job."),
  delimiter: fileReadShape.field_delimiter.describe("The older name of field_delimiter."),
  compress_codec: z
    .enum(["none", "gzip", "gz", "zstd", "bzip2"])
    .default("none")
    .describe("The compression of files whose name does not end in .gz, .zst or .bz2."),
  archive_compress_codec: z
    .enum(["none", "zip", "tar", "tar_gz", "gzip", "gz"])
    .default("none")
    .describe("The kind of archive, for files whose name does not end in .zip, .tar or .tar.gz."),
  enable_file_split: adjustable(z.boolean())
    .optional()
    .describe(
      "Whether files, and parts of a large file, are read in parallel. By default yes, unless row order matters to a sink, as it does to Cassandra.",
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
/** The options of one table, and the storage that its `path` points to. A `schema` without columns is left out. */
export interface TableConfig extends TableOptions {
  readonly format: Format;
  readonly storage: SourceStorage;
  /** The path of the storage. It is `path` up to any wildcard. */
  readonly root: string;
  storageAt(path: string): SourceStorage;
  /** If `path` has wildcards: its part below the storage's root. */
  readonly glob?: string;
  /** The schema as written, which may give only the table's name. */
  readonly writtenSchema?: Table;
}

export function tablesOf<O extends FileSourceOptions>(
  options: O,
  createStorage: StorageFactory<O, SourceStorage>,
): Promise<TableConfig[]> {
  return Promise.all(
    (options.tables_configs ?? [options as TableOptions]).map(async (table) => {
      const storage = createStorage(table.path, options);
      const split = splitGlob(table.path);
      // A file may really be named "orders[1].csv".
      const pattern = split && (await storage.rootKind()) === "missing" ? split : undefined;
      return {
        ...table,
        format: await loadFormat(table),
        field_delimiter: table.field_delimiter ?? table.delimiter,
        schema: table.schema?.columns.length ? table.schema : undefined,
        writtenSchema: table.schema,
        storage: pattern ? createStorage(pattern.base, options) : storage,
        root: pattern?.base ?? table.path,
        storageAt: (path: string) => createStorage(path, options),
        glob: pattern?.glob,
      };
    }),
  );
}

/** For an option that only some formats have. */
export function usesOption(config: TableConfig, option: ReadOption): boolean {
  return config.format.readOptions?.(config).includes(option) ?? false;
}
