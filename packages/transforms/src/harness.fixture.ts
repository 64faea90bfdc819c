import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { defineOptions, defineSink, defineSource, tableId, tableOption } from "@outfall/connector-api";
import { formatType } from "@outfall/connector-api/values";
import { runJob, use } from "outfall";
import { onTestFinished } from "vitest";

export function scratchFolder() {
  const folder = mkdtempSync(join(tmpdir(), "outfall-transforms-"));
  onTestFinished(() => rmSync(folder, { recursive: true }));
  return folder;
}

export const tableOf = (fields, more = {}) => tableOption.parse({ fields, ...more });
export const describeColumns = ({ columns }) =>
  columns.map(({ name, type }) => `${name} ${formatType(type)}`).join(", ");
export const rowsOf = (table, rows, more = {}) => ({ type: "rows", tableId: tableId(table), batch: { rows, ...more } });

/** Runs a source's events through one transform. Returns what the sink got, or else what the user is told. */
export async function through(plugin, options, tables, events, env = {}) {
  const seen = { tables: [], batches: [], changes: [], warnings: [] };
  const source = defineSource({
    name: "Given",
    options: defineOptions({}),
    plan: () => ({ tables, splits: [{ id: "all", data: null }] }),
    createReader: () => ({ read: () => events.map((event, position) => ({ ...event, position })) }),
  });
  const sink = defineSink({
    name: "Seen",
    options: defineOptions({}),
    contract: {
      rowKinds: { INSERT: "write", UPDATE_BEFORE: "write", UPDATE_AFTER: "write", DELETE: "write" },
      schemaChanges: "apply",
      keepsWriteTimes: true,
    },
    createWriter(_, { table }) {
      seen.tables.push(table);
      return {
        write: (batch) => void seen.batches.push(batch),
        applySchemaChange: (change) => void seen.changes.push(change),
        prepareCommit() {},
      };
    },
  });
  const job = { env, source: use(source, {}), transform: use(plugin, options), sink: use(sink, {}) };
  const onWarning = ({ message }) => seen.warnings.push(message);
  const ending = await runJob(job, { stateDir: scratchFolder(), onWarning }).then(
    (report) => ({ report }),
    (error) => ({ error: error.message }),
  );
  return { ...seen, ...ending, table: seen.tables[0], rows: seen.batches.flatMap(({ rows }) => rows) };
}

/** For one batch of one table. */
export function apply(plugin, options, table, rows, more = {}) {
  return through(plugin, options, [table], [rowsOf(table, rows, more)]);
}
