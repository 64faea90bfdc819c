import { isDeepStrictEqual } from "node:util";
import { ConnectorError, messageOf, type PlanContext, type SinkIdentityContext } from "@outfall/connector-api";
import type { Stage } from "../config/stage.ts";
import type { Identified, OpenSplit, SavedCheckpoint } from "../model/checkpoint.ts";
import { inStage } from "../model/errors.ts";
import { labelledLogger } from "../model/logging.ts";
import { Problems } from "../model/problem.ts";
import { Resources } from "../model/resources.ts";
import { instantiate } from "../plan/instantiate.ts";
import { fillPlaceholders } from "../plan/placeholders.ts";
import type { Plan, PluginUse } from "../plan/plan.ts";
import { labelOf } from "../plan/plugin-calls.ts";
import type { TaskHost } from "../task/host.ts";
import { findChanges } from "./identities.ts";
import { ResumeError } from "./store/resume.ts";
import type { FinishedRun } from "./store/saved-run.ts";

// Planning records the identities of a run's inputs and targets. These checks read them again and compare.

type Tools = Pick<TaskHost, "registry" | "logger" | "signal">;

/** Before the last commit. Throws if an input or a target is no longer the one that the run began with. */
export async function requireUnchanged(
  { identities = [], targets, tasks }: Plan,
  { nodes }: SavedCheckpoint,
  run: { readonly runId: string; readonly streaming: boolean; readonly allowsCorrections?: boolean },
  tools: Tools,
): Promise<void> {
  const now: Identified[] = [];
  for (const { use, ...block } of identities) {
    const target = targets.find(({ id }) => id === block.targetId);
    const rows = nodes?.[target?.id ?? ""]?.passed ?? 0;
    const committed = target && !run.streaming ? { runId: run.runId, targetId: target.id, rows } : undefined;
    const own = run.allowsCorrections ? tasks.filter(({ source }) => isDeepStrictEqual(source, use)) : [];
    const openSplits = own.flatMap(({ splits }) => splits);
    now.push({ ...block, identities: await identify(use, tools, { committed, openSplits }) });
  }
  const change = findChanges(identities, now).find(({ isNew, isCheckedByReader }) => !isNew && !isCheckedByReader);
  if (!change) return;
  const advice = "The target may be incomplete. Run the job again, without --resume.";
  throw new ConnectorError(`While the job ran, ${change.clause}. ${advice}`, { resumable: false });
}

/** Throws `ResumeError` if "nothing to do" would be wrong, because an input or a target has changed since the run. */
export async function requireStillDone(run: FinishedRun, stages: readonly Stage[], tools: Tools): Promise<void> {
  const now: Identified[] = [];
  for (const saved of run.identities ?? []) {
    const stage = stages[saved.block] as Stage & { readonly kind: "source" | "sink" };
    const plugin = tools.registry.find(stage.kind, stage.name);
    const config = saved.upstream ? fillPlaceholders(stage.config, saved.upstream, new Problems()) : stage.config;
    const label = labelOf(stage, plugin.name);
    try {
      now.push({ ...saved, label, identities: await identify({ label, plugin, config }, tools) });
    } catch (error) {
      // Do not fail: a supervisor that restarts failed jobs would then loop forever on a cluster that is gone.
      tools.logger.warn(
        `Outfall cannot check whether the inputs and targets have changed since the run finished. ${messageOf(error)}`,
      );
      break;
    }
  }
  const [change] = findChanges(run.identities ?? [], now);
  if (!change) return;
  const advice = "Run the job without --resume to move the data as it is now. That writes every row again.";
  throw new ResumeError(`Run ${run.runId} has finished, but ${change.clause}. ${advice}`);
}

async function identify(
  use: PluginUse<"source" | "sink">,
  { registry, logger, signal }: Tools,
  progress: Pick<SinkIdentityContext, "committed"> & { openSplits: readonly OpenSplit[] } = { openSplits: [] },
): Promise<Identified["identities"]> {
  const { label } = use;
  const { plugin, options } = await instantiate(use, registry);
  const kept = new Resources();
  const context: PlanContext = {
    logger: labelledLogger(logger, label),
    signal,
    // Planning has already reported these warnings.
    warn() {},
    keepOpen: (resource) => kept.add(label, resource),
  };
  try {
    return (await inStage(label, () => plugin.identify?.(options, { ...context, ...progress }))) ?? [];
  } finally {
    await kept.closeOrWarn(logger);
  }
}
