import { join } from "node:path";
import { defineOptions, defineSink, type Row, type Source, type WriteContract } from "@outfall/connector-api";
import { type JobDefinition, JobFailedError, runJob, use } from "outfall";
import { withJobFolder } from "../job-folder.ts";
import { QUIET } from "../plugin-use.ts";

const TAKES_ALL: WriteContract = {
  model: "append",
  delivery: "at-least-once",
  primaryKey: "ignored",
  rowKinds: { INSERT: "write", UPDATE_BEFORE: "write", UPDATE_AFTER: "write", DELETE: "write" },
  schemaChanges: "apply",
};

/** A streaming job that gets no row for this long is assumed to have read everything. */
const PATIENCE_MS = 30_000;

/**
 * Reads the source with the real runner, and returns the rows that reach a sink. The run is stopped and resumed each
 * time that the number of rows reaches one of `stops`. A streaming run ends with its last stop.
 */
export function readInJob(
  source: Source<unknown, unknown, unknown>,
  options: object,
  env: JobDefinition["env"],
  stops: readonly number[],
): Promise<Row[]> {
  return withJobFolder(async (folder) => {
    const rows: Row[] = [];
    const isStreaming = env?.["job.mode"] === "STREAMING";
    for (const stopAt of isStreaming ? stops : [...stops, Number.POSITIVE_INFINITY]) {
      const stop = new AbortController();
      const patience = setTimeout(() => isStreaming && stop.abort(new Error("No more rows came.")), PATIENCE_MS);
      const sink = defineSink({
        name: "testkit",
        description: "Collects the rows of a check.",
        options: defineOptions({}),
        contract: TAKES_ALL,
        createWriter: () => ({
          write(batch) {
            for (const row of batch.rows) rows.push(row);
            patience.refresh();
            if (rows.length >= stopAt) stop.abort(new Error("The test kit stops the job."));
          },
          prepareCommit: () => undefined,
          applySchemaChange() {},
        }),
      });
      const badRows = {
        "dead_letter.path": join(folder, "rejected.jsonl"),
        "dead_letter.max_rows": Number.MAX_SAFE_INTEGER,
      };
      const job = { env: { ...env, ...badRows }, source: use(source, options), sink: use(sink, {}) };
      try {
        await runJob(job, {
          stateDir: join(folder, "state"),
          resume: true,
          signal: stop.signal,
          logger: QUIET,
          onWarning() {},
        });
      } catch (error) {
        if (!(error instanceof JobFailedError) || error.report.status !== "stopped") throw error;
      } finally {
        clearTimeout(patience);
      }
      if (isStreaming && rows.length >= Math.max(...stops)) break;
    }
    return rows;
  });
}
