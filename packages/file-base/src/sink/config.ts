import { adjustable, defineOptions, z } from "@outfall/connector-api";
import { addProblem, withPlaceholders } from "@outfall/connector-api/options";
import { type Format, fileWriteShape } from "@outfall/formats";
import { pathOption, STANDARD_STREAM } from "../storage/path-option.ts";

const namePart = z.string().regex(/^[^/\\\0]*$/, "a file name cannot contain a slash");

export const fileSinkOptions = defineOptions({
  path: pathOption.describe(
    "The directory to write to, which is created if it does not exist. With single_file, the file. Use - for standard output.",
  ),
  single_file: z
    .boolean()
    .default(false)
    .describe("Whether to write all rows to one file, which appears when the job has finished."),
  ...fileWriteShape,
  sink_columns: z.array(z.string()).optional().describe("The columns to write, in this order; all by default."),
  enable_manifest: z.boolean().default(true).describe("Whether each commit writes a list of its data files."),
  batch_size: adjustable(z.int().min(1)).default(1_000_000).describe("The maximum number of rows in one file."),
  partition_by: z.array(z.string()).optional().describe("The columns whose values name the subdirectories."),
  have_partition: z.boolean().default(true).describe("If false, partition_by is ignored."),
  partition_dir_expression: withPlaceholders(z.string())
    .min(1)
    .optional()
    .describe(
      "The pattern of the subdirectories. ${k0} and ${v0} are the first partition column and its value. By default ${k0}=${v0}/${k1}=${v1} and so on.",
    ),
  is_partition_field_write_in_file: z.boolean().default(false).describe("Whether files include the partition columns."),
  custom_filename: z.boolean().default(false).describe("Whether file_name_expression is used."),
  file_name_expression: withPlaceholders(namePart)
    .default("${transactionId}")
    .describe("The file name. It may contain ${transactionId} (a unique id for the file), ${now} and ${uuid}."),
  filename_time_format: namePart.default("yyyy.MM.dd").describe("The Java pattern of ${now}. The time is in UTC."),
  filename_extension: namePart.min(1).optional().describe("Replaces the format's usual file extension."),
  data_save_mode: z
    .enum(["APPEND_DATA", "DROP_DATA", "ERROR_WHEN_DATA_EXISTS"])
    .default("APPEND_DATA")
    .describe("What to do with files that are already in the directory."),
  schema_save_mode: z
    .enum(["CREATE_SCHEMA_WHEN_NOT_EXIST", "RECREATE_SCHEMA", "ERROR_WHEN_SCHEMA_NOT_EXIST", "IGNORE"])
    .optional()
    .describe("RECREATE_SCHEMA is the same as DROP_DATA. With ERROR_WHEN_SCHEMA_NOT_EXIST, the directory must exist."),
  is_enable_transaction: z.boolean().optional().describe("Accepted for SeaTunnel's jobs. Files are always staged."),
}).superRefine((options, context) => {
  if (targetKindOf(options) === "directory" || !options.have_partition || !options.partition_by?.length) return;
  const message = "Partitions are directories, so they cannot be written to one file.";
  addProblem(context, { path: ["partition_by"], message, suggestion: "Write to a directory." });
});

export function targetKindOf({
  path,
  single_file,
}: {
  path: string;
  single_file: boolean;
}): "directory" | "file" | "standard output" {
  if (path === STANDARD_STREAM || path === "/dev/stdout") return "standard output";
  return single_file ? "file" : "directory";
}

/** Whether the job replaces what is at `path`. */
export function dropsData({ data_save_mode, schema_save_mode }: FileSinkOptions): boolean {
  return data_save_mode === "DROP_DATA" || schema_save_mode === "RECREATE_SCHEMA";
}

export type FileSinkOptions = z.output<typeof fileSinkOptions>;

/** Whether a reader of the files must be told the columns. */
export function lacksHeader({ enable_header_write }: FileSinkOptions, { writeOptions }: Format): boolean {
  return !enable_header_write && writeOptions?.includes("enable_header_write") === true;
}

export function writesLines({ writeOptions }: Format): boolean {
  return writeOptions?.includes("row_delimiter") === true;
}
