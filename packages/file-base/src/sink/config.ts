import { adjustable, defineOptions, z } from "@outfall/connector-api";
import { addProblem } from "@outfall/connector-api/options";
import { writeShape } from "@outfall/formats";
import { pathOption } from "../storage/path-option.ts";

const namePart = z.string().regex(/^[^/\\\0]*$/, "a file name cannot contain a slash");

export const fileSinkOptions = defineOptions({
  path: pathOption.describe("The directory to write to. It is created if it does not exist."),
  ...writeShape,
  sink_columns: z.array(z.string()).optional().describe("The columns to write, in this order; all by default."),
  enable_manifest: z.boolean().default(true).describe("Whether each commit writes a list of its data files."),
  batch_size: adjustable(z.int().min(1)).default(1_000_000).describe("The maximum number of rows in one file."),
  partition_by: z.array(z.string()).optional().describe("The columns whose values name the subdirectories."),
  have_partition: z.boolean().default(true).describe("If false, partition_by is ignored."),
  partition_dir_expression: z
    .string()
    .min(1)
    .optional()
    .describe(
      "The pattern of the subdirectories. ${k0} and ${v0} are the first partition column and its value. By default ${k0}=${v0}/${k1}=${v1} and so on.",
    ),
  is_partition_field_write_in_file: z.boolean().default(false).describe("Whether files include the partition columns."),
  custom_filename: z.boolean().default(false).describe("Whether file_name_expression is used."),
  file_name_expression: namePart
    .default("${transactionId}")
    .describe("The file name. It may contain ${transactionId} (a unique id for the file), ${now} and ${uuid}."),
  filename_time_format: namePart.default("yyyy.MM.dd").describe("The Java pattern of ${now}. The time is in UTC."),
  filename_extension: namePart.min(1).optional().describe("Replaces the format's usual file extension."),
  data_save_mode: z
    .enum(["APPEND_DATA", "DROP_DATA", "ERROR_WHEN_DATA_EXISTS"])
    .default("APPEND_DATA")
    .describe("What to do with files that are already in the directory."),
  schema_save_mode: z
    .enum(["CREATE_SCHEMA_WHEN_NOT_EXIST"])
    .optional()
    .describe("Accepted for SeaTunnel's jobs. The directory is always created."),
  is_enable_transaction: z.boolean().optional().describe("Accepted for SeaTunnel's jobs. Files are always staged."),
}).superRefine(({ compress_codec, file_format_type }, context) => {
  if (compress_codec !== "snappy" || file_format_type === "parquet") return;
  addProblem(context, { path: ["compress_codec"], message: "Snappy is only for Parquet.", suggestion: 'Use "gzip".' });
});

export type FileSinkOptions = z.output<typeof fileSinkOptions>;
