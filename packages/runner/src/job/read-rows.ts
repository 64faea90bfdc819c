import { EventEmitter, on } from "node:events";
import { defineOptions, defineSink } from "@outfall/connector-api";
import type { Plugin } from "@outfall/connector-api/host";
import { nativeWriter } from "@outfall/connector-api/values";
import type { JobInput } from "../config/job-file.ts";
import type { JobDefinition, SourceBlock } from "../config/program/definition.ts";
import type { FunctionTransform, RowFunction } from "../config/program/function-transform.ts";
import type { AnyRow, RowOf, Schema } from "../config/program/row-type.ts";
import { abortable, neverAborted, sharedController } from "../model/abortable.ts";
import { LoadedJob } from "./loaded-job.ts";
import type { CheckOptions } from "./options.ts";
import { runLoadedJob } from "./run-job.ts";

type Rows<Row> = AsyncGenerator<Row, void>;

/** A job with one source and at most one function, so that the type of its rows follows from their schemas. */
interface TypedJob<Declared extends Schema, Output extends Schema> extends Pick<JobDefinition, "env"> {
  readonly source: SourceBlock<Declared>;
  readonly transform?: RowFunction<RowOf<NoInfer<Declared>>> | FunctionTransform<RowOf<NoInfer<Declared>>, Output>;
}

/**
 * Runs a job's sources and transforms, and yields each row as an object. For a job file, these are the rows that its
 * first sink would get, and no sink is opened. The job reads only as fast as the caller takes the rows, and stops when
 * the caller leaves the loop. It stores no checkpoint and never restarts. Throws as `runJob` does.
 */
export function readRows<const Declared extends Schema = Schema, const Output extends Schema = Declared>(
  job: TypedJob<Declared, Output>,
  options?: CheckOptions,
): Rows<RowOf<Output>>;
export function readRows(job: JobInput | Omit<JobDefinition, "sink">, options?: CheckOptions): Rows<AnyRow>;
export async function* readRows(
  input: JobInput | Omit<JobDefinition, "sink">,
  options: CheckOptions = {},
): Rows<AnyRow> {
  const leaving = sharedController();
  const writers = new EventEmitter();
  // Each writer waits until its batch is taken, so this queue holds at most one batch for each writer.
  const batches = on(writers, "batch", { close: ["end"] });
  const sink = objectSink(leaving.signal, (rows) => new Promise((taken) => writers.emit("batch", rows, taken)));
  const signal = AbortSignal.any([leaving.signal, options.signal ?? neverAborted()]);
  const job = new LoadedJob(input, { ...options, signal, onlySink: sink });
  const running = runLoadedJob(job, {}).finally(() => writers.emit("end"));
  const settled = Promise.allSettled([running]);
  try {
    for await (const [rows, taken] of batches) {
      taken();
      yield* rows;
    }
    await running;
  } finally {
    // When the caller leaves early, the job ends with a "stopped" error that is of no use to the caller.
    leaving.abort(new Error("The caller stopped reading rows."));
    await settled;
  }
}

/** An object has no row kind, so only inserts are accepted: a delete must not pass for a live row. */
function objectSink(leaving: AbortSignal, deliver: (rows: unknown[]) => Promise<void>): Plugin {
  return defineSink({
    name: "ReadRows",
    description: "Hands rows to the application.",
    options: defineOptions({}),
    contract: {
      model: "append",
      delivery: "at-least-once",
      // Any other value than "ignored" keeps a source from splitting an ordered input.
      primaryKey: "from-target",
      rowKinds: { INSERT: "write", UPDATE_BEFORE: "reject", UPDATE_AFTER: "reject", DELETE: "reject" },
      schemaChanges: "reject",
    },
    createWriter(_, { table, signal }) {
      const toObject = nativeWriter({ kind: "row", fields: table.columns });
      const interrupted = AbortSignal.any([signal, leaving]);
      return {
        write: ({ rows }) =>
          abortable(deliver(rows.map(toObject)), interrupted).catch((error: unknown) => {
            if (!leaving.aborted) throw error;
          }),
        prepareCommit: () => undefined,
      };
    },
  });
}
