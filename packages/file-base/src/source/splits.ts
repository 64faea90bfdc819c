import type { SourcePlanContext, Split, Table } from "@outfall/connector-api";
import { type InputPosition, isSeekable, loadInputFormat } from "@outfall/formats";
import type { TableConfig } from "./config.ts";
import { type FileInput, inputOf } from "./inputs.ts";

/** A smaller part would be finished before a new thread has warmed up. */
const SMALLEST_PART_BYTES = 4 * 1024 * 1024;
const USUAL_COMPRESSION_RATIO = 4;

/** Stored in checkpoints. */
export interface FileSplit {
  readonly tableIndex: number;
  /** The files, in reading order. Absent when the directory is watched. */
  readonly files?: readonly string[];
  /** Set if the split is a part of one file. The first part has no `from`, and the last part has no `to`. */
  readonly from?: InputPosition;
  readonly to?: InputPosition;
  /** The target's columns, if the files have no header and the job names no columns. */
  readonly columnNames?: string[];
}

export interface TableFiles {
  /** The prefix of each split's id. */
  readonly id: string;
  readonly tableIndex: number;
  readonly table: Table;
  readonly options: TableConfig;
  readonly names: readonly string[];
  readonly columnNames?: string[];
}

export async function splitFiles(input: TableFiles, context: SourcePlanContext): Promise<Split<FileSplit>[]> {
  const { id, tableIndex, options, names, columnNames } = input;
  if (options.watch) return [{ id, data: { tableIndex, columnNames }, endless: true }];
  const isStream = (await options.storage.rootKind()) === "stream";
  if (isStream) return [{ id, data: { tableIndex, files: names, columnNames }, readOnce: true }];
  if (options.format.traits.holdsChanges) return [{ id, data: { tableIndex, files: names } }];

  if (names.length > 1 && !mayReorder(options, context, `the files in "${options.path}"`))
    return [{ id, data: { tableIndex, files: names, columnNames } }];

  const files = new Map<string, FileInput>();
  for (const name of names) files.set(name, await inputOf(options, name));
  const totalBytes = [...files.values()].reduce((sum, { bytes }) => sum + bytes, 0);
  const partBytes = options.file_split_size ?? Math.max(SMALLEST_PART_BYTES, totalBytes / context.parallelism);

  const splits: Split<FileSplit>[] = [];
  for (const [name, file] of files) {
    const fileId = name === "" ? id : `${id}/${name}`;
    const cuts = await chooseCuts(file, Math.round(file.bytes / partBytes), input, context);
    const isCompressed = file.compression ?? file.archive ?? options.format.traits.needsRandomAccess;
    const estimatedBytes = Math.ceil((file.bytes * (isCompressed ? USUAL_COMPRESSION_RATIO : 1)) / (cuts.length + 1));
    for (const [index, from] of [undefined, ...cuts].entries()) {
      const data = { tableIndex, files: [name], from, to: cuts[index], columnNames };
      splits.push({ id: from ? `${fileId} from line ${from.next}` : fileId, data, estimatedBytes });
    }
  }
  return splits;
}

function mayReorder({ enable_file_split: maySplit }: TableConfig, context: SourcePlanContext, what: string): boolean {
  if (maySplit || context.mayReorder) return true;
  if (context.parallelism > 1 && maySplit === undefined) {
    context.logger.info(
      `One subtask reads all of ${what}, so that the last row of a key wins. ` +
        "If no key occurs twice, set enable_file_split = true.",
    );
  }
  return false;
}

async function chooseCuts(
  file: FileInput,
  parts: number,
  { options, table }: TableFiles,
  context: SourcePlanContext,
): Promise<InputPosition[]> {
  const { parallelism, signal } = context;
  if (
    parts < 2 ||
    parallelism === 1 ||
    options.enable_file_split === false ||
    file.archive ||
    !isSeekable(file, options)
  )
    return [];
  const { splitPoints } = await loadInputFormat(options);
  if (!splitPoints || !mayReorder(options, context, `"${file.name}"`)) return [];

  // Only a scan from the start can count lines, and tell a line break inside quotes from the end of a record.
  // The scan is fast because it builds no rows and stops before the last part.
  const partBytes = file.bytes / parts;
  const cuts: InputPosition[] = [];
  let part = 1;
  for await (const { end } of (await splitPoints(file, options, table)) ?? []) {
    signal.throwIfAborted();
    if (end.offset < part * partBytes || end.offset >= file.bytes) continue;
    cuts.push(end);
    part = Math.floor(end.offset / partBytes) + 1;
    if ((part + 0.5) * partBytes > file.bytes) break;
  }
  return cuts;
}
