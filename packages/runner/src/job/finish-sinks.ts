import type { Writable } from "node:stream";
import { neverAborted } from "../model/abortable.ts";
import type { SavedCheckpoint } from "../model/checkpoint.ts";
import type { Counters } from "../model/counters.ts";
import { inStage } from "../model/errors.ts";
import { labelledLogger } from "../model/logging.ts";
import { print } from "../model/output.ts";
import { instantiate } from "../plan/instantiate.ts";
import type { Plan } from "../plan/plan.ts";
import { applySchema } from "../plan/schema-statements.ts";
import type { TaskHost } from "../task/host.ts";

/** Creates what the sinks need after the last row. Then calls each sink's `finish`, with the rows written to its tables. */
export async function finishSinks(
  { targets }: Plan,
  { counters, checkpoint }: { readonly counters: Counters; readonly checkpoint: SavedCheckpoint },
  run: Pick<TaskHost, "registry" | "logger"> & { readonly runId: string; readonly stdout: Writable },
): Promise<void> {
  const { registry, logger, runId, stdout } = run;
  // The job's own signal has fired already if it was stopped.
  const signal = neverAborted();
  await applySchema(targets, "after", { registry, logger, signal });
  for (const block of new Set(targets.map((target) => target.block))) {
    const own = targets.filter((target) => target.block === block);
    const [first] = own as [(typeof own)[number]];
    const { plugin, options } = await instantiate(first, registry);
    if (!plugin.finish) continue;
    const tables = await Promise.all(
      own.map(async (target) => ({
        table: target.table,
        written: counters.nodes[target.id]?.passed ?? 0,
        target: {
          runId,
          targetId: target.id,
          options: (await instantiate(target, registry)).options,
          states: checkpoint.targets.find(({ id }) => id === target.id)?.writerStates ?? [],
        },
      })),
    );
    const context = { tables, signal, logger: labelledLogger(logger, first.label) };
    await inStage(first.label, () =>
      plugin.finish?.(options, { ...context, print: (text) => print(stdout, text, signal) }),
    );
  }
}
