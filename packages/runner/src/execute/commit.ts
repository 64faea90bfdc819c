import type { CommitterContext } from "@outfall/connector-api";
import { inStage } from "../failure.ts";
import { labelledLogger } from "../logging.ts";
import type { Target } from "../plan/plan.ts";
import { instantiate, type TaskHost } from "./host.ts";
import { withResources } from "./resources.ts";

type CommitHost = Pick<TaskHost, "runId" | "registry" | "logger" | "signal">;

/** Commits or aborts what a target's writers prepared: first through its committer, then its aggregated committer. */
export async function settle(
  action: "commit" | "abort",
  target: Target,
  infos: readonly unknown[],
  { runId, registry, logger, signal }: CommitHost,
): Promise<void> {
  const { label, table } = target;
  const { plugin, options } = await instantiate(target, registry);
  const context: CommitterContext = { runId, table, signal, logger: labelledLogger(logger, label) };
  const createCommitter = plugin.createCommitter?.bind(plugin, options, context);
  const createAggregated = plugin.createAggregatedCommitter?.bind(plugin, options, context);

  await withResources(logger, async (open) => {
    if (createCommitter) {
      const committer = await open(label, createCommitter);
      await inStage(label, () => committer[action](infos));
    }
    if (createAggregated) {
      const committer = await open(label, createAggregated);
      await inStage(label, async () => committer[action](await committer.combine(infos)));
    }
  });
}

/** Whether a target's rows are final as soon as its writers have prepared. */
export async function isWriterOnly(target: Target, { registry }: CommitHost): Promise<boolean> {
  const sink = await registry.load(target.plugin);
  return !sink.createCommitter && !sink.createAggregatedCommitter;
}
