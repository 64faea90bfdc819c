import type { Column, SourcePlanContext, TargetTable } from "@outfall/connector-api";
import { optionError } from "@outfall/connector-api";
import { unlessMissing } from "@outfall/connector-api/fs";
import { indexOfName } from "@outfall/connector-api/values";
import {
  declaredColumns,
  type Input,
  loadColumnPatterns,
  loadInputFormat,
  loadPatterns,
  localNumberReader,
  namesOf,
  textColumns,
  withTargetTypes,
} from "@outfall/formats";
import { partitionOf } from "../storage/partition-names.ts";
import { type TableConfig, usesOption } from "./config.ts";
import { findFiles } from "./files.ts";
import { contentsOf, inputOf } from "./inputs.ts";
import { refuseHeaderless, refuseInsideManaged } from "./managed-folders.ts";
import { checkOptionsInUse, checkTypeOptions } from "./option-checks.ts";

/** What planning has found out about one table's files. */
export interface Survey {
  /** With `column_names` filled in if the target gave them. */
  readonly options: TableConfig;
  readonly columnNames?: string[];
  readonly names: readonly string[];
  readonly columns: readonly Column[];
  /** The partition columns that stay, even if `read_columns` does not list them. */
  readonly kept: readonly Column[];
}

/** Checks the options, lists the files, and takes the columns from the schema, the files and the target. */
export async function surveyFiles(given: TableConfig, context: SourcePlanContext): Promise<Survey> {
  const { schema, path, watch, format } = given;
  await checkOptions(given, context);
  await refuseInsideManaged(given, context.logger);
  await refuseHeaderless(given);
  const names = await listFiles(given);
  for (const problem of checkOptionsInUse(given, names)) context.warn(problem);

  const hasPartitions = names.some((name) => partitionOf(given.storage.pathOf(name)).size > 0);
  const target = !format.traits.isConnect && (!schema || hasPartitions) ? await context.describeTarget?.() : undefined;
  const columnNames = target && namesFromTarget(given, target);
  const options = { ...given, column_names: given.column_names ?? columnNames };
  const found = await findColumns(options, names, schema ? undefined : target, context);
  const own = declaredColumns(options) ?? found?.columns ?? columnsOfNoRecord(options, names, target);
  if (!found && !watch && (names.length === 0 || !schema)) {
    const suggestion = 'Check "path" and "file_filter_pattern". Names that start with _ or . are skipped.';
    context.warn({
      path: ["path"],
      message: `"${path}" has no ${names.length === 0 ? "file" : "row"} to read.`,
      suggestion,
    });
  }

  // A directory that the job names itself, or leaves out of `read_columns`, adds a column only if the target can take it.
  const isTaken = (name: string): boolean => !target || indexOfName(name, namesOf(target.columns)) >= 0;
  const inPath = partitionOf(`${given.storage.pathOf("")}${names[0] === "" ? "" : "/"}`);
  const isListed = (name: string): boolean => indexOfName(name, options.read_columns ?? []) >= 0;
  const partitions = (found?.extraColumns ?? []).filter(
    (name) => indexOfName(name, namesOf(own)) < 0 && (isTaken(name) || isListed(name) || !inPath.has(name)),
  );
  const untyped = [...own, ...textColumns(partitions)];
  const columns = target && !schema ? withTargetTypes(untyped, target, options) : untyped;
  await loadColumnPatterns(options, columns);
  for (const problem of checkTypeOptions(options, columns, target !== undefined)) context.warn(problem);
  return { options, columnNames, names, columns, kept: columns.slice(own.length).filter(({ name }) => isTaken(name)) };
}

async function checkOptions(options: TableConfig, { streaming }: SourcePlanContext): Promise<void> {
  const { schema, watch, written_by: tool, storage } = options;
  if (watch && !streaming) {
    throw optionError("watch", "Watching a directory needs a streaming job.", 'Set job.mode = "STREAMING" in env.');
  }
  if (watch && (await storage.rootKind()) === "stream")
    throw optionError("watch", "A stream cannot be watched.", 'Remove "watch".');
  if (tool && tool !== "postgres" && schema?.columns.some(({ type }) => type.kind !== "string")) {
    const message = "Only the Cassandra sink can parse the values in this tool's files, so the columns must stay text.";
    throw optionError("written_by", message, 'Remove the "schema", or make all its columns strings.');
  }
  if (schema && options.column_names)
    throw optionError("column_names", 'The "schema" names the columns already.', "Remove one of the two.");
  await loadPatterns(options, "read");
  localNumberReader(options);
}

async function listFiles(options: TableConfig): Promise<string[]> {
  const { path, storage, glob, files, watch } = options;
  const names = await findFiles(options);
  if (glob && names.length === 0 && !watch) {
    throw optionError(
      "path",
      `No file matches "${path}".`,
      "Correct the pattern. Names that start with _ or . are skipped.",
    );
  }
  if (files && (glob || names[0] === ""))
    throw optionError("files", '"files" needs a "path" that is a directory.', "Remove one of the two.");
  for (const name of files ?? []) {
    if (!(await unlessMissing(storage.stat(name))))
      throw optionError("files", `"${storage.pathOf(name)}" does not exist.`, "Correct it.");
  }
  return names;
}

/** `csv_use_header_line = false` means the target's order, unless the job gives another. */
function namesFromTarget(options: TableConfig, target: TargetTable): string[] | undefined {
  const { csv_use_header_line: hasHeader, format } = options;
  if (hasHeader !== false || declaredColumns(options) || !usesOption(options, "csv_use_header_line")) return undefined;
  const names = namesOf(target.columns);
  const sole = format.soleColumn?.(options);
  return sole && indexOfName(sole, names) >= 0 ? undefined : names;
}

/** The columns of the first input that has a record. Returns nothing if no input has one. */
async function findColumns(
  options: TableConfig,
  names: readonly string[],
  target: TargetTable | undefined,
  { signal, logger, hidesTarget }: SourcePlanContext,
): Promise<{ columns: readonly Column[]; extraColumns: readonly string[] } | undefined> {
  async function* inputs(): AsyncGenerator<Input> {
    for (const name of names) {
      signal.throwIfAborted();
      yield* contentsOf(options, await inputOf(options, name, signal));
    }
  }
  const format = await loadInputFormat(options);
  const hints = { target, hidesTarget, note: (message: string) => logger.info(message) };
  for await (const input of inputs()) {
    const first = await format.inspect(input, options, hints);
    if (!first) continue;
    const all = declaredColumns(options) ? first : await format.findAllColumns?.(first, inputs(), options, hints);
    const untyped = all ?? first;
    const infers = options.infer_json_types && !options.schema && !target;
    const typed = infers ? await format.inferTypes?.(untyped, inputs(), options) : undefined;
    return { columns: typed ?? untyped, extraColumns: input.extraColumns };
  }
  return undefined;
}

/** An empty file is a valid export of an empty table. In a load, a directory without files is more often a wrong path. */
function columnsOfNoRecord(
  { path, writtenSchema, watch }: TableConfig,
  names: readonly string[],
  target: TargetTable | undefined,
): Column[] {
  if (!watch && (writtenSchema || !target || names.length > 0)) return textColumns(namesOf(target?.columns ?? []));
  throw optionError("path", `"${path}" has no record to take the columns from.`, 'Add a "schema".');
}
