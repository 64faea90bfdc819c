import type { SourcePlanContext, Split, Table } from "@outfall/connector-api";
import type { TableOptions } from "./config.ts";
import { describeFile, type InputFile, isGzip, isSeekable } from "./files.ts";
import type { FilePosition, RecordRules } from "./format.ts";
import { loadFormat } from "./formats/index.ts";
import { readRecords } from "./records.ts";

/** A smaller part is read before a thread is up to speed. */
const SMALLEST_PART_BYTES = 4 * 1024 * 1024;
const USUAL_COMPRESSION = 4;

/** Part of the checkpoint format. */
export interface FileSplit {
  readonly tableIndex: number;
  /** To be read in this order. Absent when the directory is watched. */
  readonly files?: readonly string[];
  /** For a part of one file. The first has no `from`, and the last no `to`. */
  readonly from?: FilePosition;
  readonly to?: FilePosition;
}

export interface TableFiles {
  /** Starts the id of each split. */
  readonly id: string;
  readonly tableIndex: number;
  readonly table: Table;
  readonly options: TableOptions;
  readonly names: readonly string[];
}

/** Changes must be applied in order, so their files are one split. */
export function isOrdered({ file_format_type: format }: TableOptions): boolean {
  return format === "debezium_json" || format === "dead_letter";
}

export async function splitFiles(input: TableFiles, context: SourcePlanContext): Promise<Split<FileSplit>[]> {
  const { id, tableIndex, options, names } = input;
  if (options.watch) return [{ id, data: { tableIndex }, endless: true }];
  if (isOrdered(options)) return [{ id, data: { tableIndex, files: names } }];

  const files = new Map<string, InputFile>();
  for (const name of names) files.set(name, await describeFile(options, name));
  const totalBytes = [...files.values()].reduce((sum, { bytes }) => sum + bytes, 0);
  const partBytes = options.file_split_size ?? Math.max(SMALLEST_PART_BYTES, totalBytes / context.parallelism);

  const splits: Split<FileSplit>[] = [];
  for (const [name, file] of files) {
    const fileId = name === "" ? id : `${id}/${name}`;
    const cuts = await chooseCuts(file, Math.round(file.bytes / partBytes), input, context);
    const isPacked = isGzip(file, options) || options.file_format_type === "parquet";
    const estimatedBytes = Math.ceil((file.bytes * (isPacked ? USUAL_COMPRESSION : 1)) / (cuts.length + 1));
    for (const [index, from] of [undefined, ...cuts].entries()) {
      const data = { tableIndex, files: [name], from, to: cuts[index] };
      splits.push({ id: from ? `${fileId} from line ${from.next}` : fileId, data, estimatedBytes });
    }
  }
  return splits;
}

async function chooseCuts(
  file: InputFile,
  parts: number,
  { options, table }: TableFiles,
  { parallelism, mayReorder, logger, signal }: SourcePlanContext,
): Promise<FilePosition[]> {
  if (parts < 2 || parallelism === 1 || options.enable_file_split === false || !isSeekable(file, options)) return [];
  const rules = await (await loadFormat(options)).recordRules?.(file, options, table);
  if (!rules) return [];
  if (options.enable_file_split || mayReorder) return findCuts(file, options, rules, file.bytes / parts, signal);
  logger.info(
    `One subtask reads all of "${file.path}", so that the last row of a key wins. ` +
      "If no key is in it twice, set enable_file_split = true.",
  );
  return [];
}

/**
 * Only a reading from the start can tell a line break in quotes from one between records, and which line it is on.
 * That leaves out the fields, and the last part.
 */
async function findCuts(
  file: InputFile,
  options: TableOptions,
  rules: RecordRules,
  partBytes: number,
  signal: AbortSignal,
): Promise<FilePosition[]> {
  const cuts: FilePosition[] = [];
  let part = 1;
  for await (const { end } of readRecords(file, options, rules)) {
    signal.throwIfAborted();
    if (end.offset < part * partBytes || end.offset >= file.bytes) continue;
    cuts.push(end);
    part = Math.floor(end.offset / partBytes) + 1;
    if ((part + 0.5) * partBytes > file.bytes) break;
  }
  return cuts;
}
