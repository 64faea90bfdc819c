import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { defineOptions, defineSink, defineSource, tableId, tableOption } from "@outfall/connector-api";
import { startS3 } from "@outfall/test-s3";
import { runJob, use } from "outfall";
import { afterAll, onTestFinished } from "vitest";

const QUIET = { debug() {}, info() {}, warn() {} };
export const SCHEMA = { fields: { id: "int", name: "string" } };
export const times = (count, make) => Array.from({ length: count }, (_, index) => make(index));

/** Starts a server for this test file. `newFolder` names a folder that no other test uses. */
export async function useS3() {
  const server = await startS3();
  afterAll(() => server.stop());
  Object.assign(process.env, server.env);
  let folders = 0;
  return { ...server, newFolder: () => `f${++folders}` };
}

export function scratchFolder() {
  const folder = mkdtempSync(join(tmpdir(), "outfall-s3-test-"));
  onTestFinished(() => rmSync(folder, { recursive: true }));
  return folder;
}

/** A source of `count` batches. `rowsOf` gets a batch's number, and may wait or throw. */
export function given(count, rowsOf) {
  const table = tableOption.parse(SCHEMA);
  const source = defineSource({
    name: "Given",
    options: defineOptions({}),
    plan: () => ({ tables: [table], splits: [{ id: "all", data: null }] }),
    createReader: () => ({
      async *read(_, from = 0) {
        for (let at = from; at < count; at++)
          yield { type: "rows", tableId: tableId(table), batch: { rows: await rowsOf(at) }, position: at + 1 };
      },
    }),
  });
  return use(source, {});
}

/** A sink that collects its rows. `onBatch` runs after each batch. */
export function recorder(onBatch = () => {}) {
  const rows = [];
  async function write(batch) {
    for (const row of batch.rows) rows.push(row);
    await onBatch();
  }
  const createWriter = () => ({ write, prepareCommit() {} });
  return {
    rows,
    sink: use(
      defineSink({
        name: "Seen",
        options: defineOptions({}),
        contract: { rowKinds: { INSERT: "write" } },
        createWriter,
      }),
      {},
    ),
  };
}

/** Resolves with the report, or else with what the user is told. */
export async function attempt(job, options = {}) {
  const warnings = [];
  const onWarning = ({ message }) => warnings.push(message);
  const env = { "job.retry.times": 0, ...job.env };
  const ending = await runJob(
    { ...job, env },
    { logger: QUIET, onWarning, stateDir: scratchFolder(), ...options },
  ).then(
    (report) => ({ report }),
    (error) => ({ error: error.message }),
  );
  return { ...ending, warnings };
}
