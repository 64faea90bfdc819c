import { neverAborted } from "../model/abortable.ts";
import type { Counters } from "../model/counters.ts";
import { inStage } from "../model/errors.ts";
import { labelledLogger } from "../model/logging.ts";
import { instantiate } from "../plan/instantiate.ts";
import type { Plan } from "../plan/plan.ts";
import type { TaskHost } from "../task/host.ts";

/** Calls each sink's `finish` once, with the rows written to each of its tables. */
export async function finishSinks(
  { targets }: Plan,
  { nodes }: Counters,
  { registry, logger }: Pick<TaskHost, "registry" | "logger">,
): Promise<void> {
  for (const block of new Set(targets.map((target) => target.block))) {
    const own = targets.filter((target) => target.block === block);
    const [first] = own as [(typeof own)[number]];
    const { plugin, options } = await instantiate(first, registry);
    const tables = own.map(({ id, table }) => ({ table, written: nodes[id]?.passed ?? 0 }));
    // The job's own signal has fired already if it was stopped.
    const context = { tables, logger: labelledLogger(logger, first.label), signal: neverAborted() };
    await inStage(first.label, () => plugin.finish?.(options, context));
  }
}
