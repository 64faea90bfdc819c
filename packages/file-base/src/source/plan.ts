import { basename } from "node:path";
import type { Column, SourcePlan, SourcePlanContext, Split, Table } from "@outfall/connector-api";
import { isOptionsError, OptionsError, tableId } from "@outfall/connector-api";
import { nestProblem } from "@outfall/connector-api/options";
import { indexOfName } from "@outfall/connector-api/values";
import { findColumn, loadInputFormat, loadPatterns, namesOf, optionError, textColumns } from "@outfall/formats";
import { type FileSourceOptions, fileSourceOptions, type TableConfig } from "./config.ts";
import { findFiles, inputOf } from "./files.ts";
import { checkOptionsInUse } from "./option-checks.ts";
import { type FileSplit, splitFiles } from "./splits.ts";

export async function planTables(
  all: FileSourceOptions,
  configs: readonly TableConfig[],
  context: SourcePlanContext,
): Promise<SourcePlan<FileSplit>> {
  const tables: Table[] = [];
  const splits: Split<FileSplit>[][] = [];
  const isListed = all.tables_configs !== undefined;
  if (isListed) warnOfOptionsBesideList(all, context);
  for (const [tableIndex, options] of configs.entries()) {
    const prefix = isListed ? ["tables_configs", tableIndex] : [];
    const warn: SourcePlanContext["warn"] = (problem) => context.warn(nestProblem(prefix, problem));
    try {
      const { files, columns } = await surveyFiles(options, { ...context, warn });
      const table = tableOf(options, columns, isListed);
      if (tables.some((other) => tableId(other) === tableId(table))) {
        const message = `Two tables are named "${tableId(table)}".`;
        throw optionError("schema", message, 'Give each table its own name with "table" in its schema.');
      }
      tables.push(table);
      const id = isListed ? `${tableId(table)}: ${options.path}` : options.path;
      splits.push(await splitFiles({ id, tableIndex, table, options, names: files }, context));
    } catch (error) {
      if (!isOptionsError(error)) throw error;
      throw new OptionsError(...error.optionProblems.map((problem) => nestProblem(prefix, problem)));
    }
  }
  return { tables, splits: splits.flat() };
}

/** The tables in `tables_configs` do not inherit the options that are set outside the list. */
function warnOfOptionsBesideList(
  { tables_configs: _, ...beside }: FileSourceOptions,
  { warn }: SourcePlanContext,
): void {
  const defaults: Record<string, unknown> = fileSourceOptions.parse({});
  for (const [key, value] of Object.entries(beside)) {
    if (value === defaults[key]) continue;
    warn({ path: [key], message: `"${key}" has no effect here.`, suggestion: 'Move it into "tables_configs".' });
  }
}

/** Checks the options, lists the files, and takes the columns from the schema or from the first file with a record. */
async function surveyFiles(
  options: TableConfig,
  context: SourcePlanContext,
): Promise<{ files: string[]; columns: readonly Column[] }> {
  const { schema, path, watch } = options;
  if (watch && !context.streaming) {
    throw optionError("watch", "Watching a directory needs a streaming job.", 'Set job.mode = "STREAMING" in env.');
  }
  if (options.written_by && schema?.columns.some(({ type }) => type.kind !== "string")) {
    const message = "Only the Cassandra sink can parse the values in this tool's files, so the columns must stay text.";
    throw optionError("written_by", message, 'Remove the "schema", or make all its columns strings.');
  }
  await loadPatterns(options, "read");
  const files = await findFiles(options);
  for (const problem of checkOptionsInUse(options, files)) context.warn(problem);

  const format = await loadInputFormat(options);
  for (const name of files) {
    const file = await inputOf(options, name);
    const found = file.bytes === 0 ? undefined : await format.inspect(file, options);
    if (!found) continue;
    const own = schema?.columns ?? found;
    const fromPath = textColumns(file.extraColumns.filter((key) => indexOfName(key, namesOf(own)) < 0));
    return { files, columns: [...own, ...fromPath] };
  }
  if (!schema) throw optionError("path", `"${path}" has no record to take the columns from.`, 'Add a "schema".');
  if (files.length === 0 && !watch) {
    const suggestion = 'Check "path" and "file_filter_pattern". Names that start with _ or . are skipped.';
    context.warn({ path: ["path"], message: `"${path}" has no file to read.`, suggestion });
  }
  return { files, columns: schema.columns };
}

/** A table in `tables_configs` is named after its path, unless its schema gives a name. */
function tableOf(options: TableConfig, columns: readonly Column[], isOneOfSeveral: boolean): Table {
  const { schema, read_columns: wanted } = options;
  const chosen = wanted?.map((name) => findColumn(columns, name, "read_columns", "There is no column"));
  if (chosen && new Set(chosen).size < chosen.length) {
    throw optionError("read_columns", "A column is listed twice.", "List each column once.");
  }
  const hasKey = schema?.primaryKey?.columns.every((key) => (chosen ?? columns).some(({ name }) => name === key));
  return {
    ...schema,
    name: schema?.name ?? (isOneOfSeveral ? { table: basename(options.path).replace(/\..*/, "") } : undefined),
    columns: chosen ?? columns,
    primaryKey: hasKey ? schema?.primaryKey : undefined,
    evolves: options.file_format_type === "debezium_json" || undefined,
    textDialect: options.written_by ?? (options.file_format_type === "json" ? "json" : undefined),
  };
}
