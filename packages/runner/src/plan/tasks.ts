import { type Split, tableId } from "@outfall/connector-api";
import type { PluginUse, Step, Target, Task } from "./plan.ts";

export interface PlannedSource {
  readonly use: PluginUse<"source">;
  readonly parallelism: number;
  readonly splits: readonly Split<unknown>[];
  readonly routes: Task["routes"];
}

/** Deals each source's splits to its subtasks, and numbers the writers of each sink and table. */
export function buildTasks(sources: readonly PlannedSource[], targets: readonly Target[]): Task[] {
  const writerCounts = new Map<string, number>();
  const assignWriters = (target: Target): Task["writers"][number] => {
    const key = JSON.stringify([target.config.at, tableId(target.table)]);
    const firstIndex = writerCounts.get(key) ?? 0;
    writerCounts.set(key, firstIndex + target.replicas);
    return { target, firstIndex };
  };

  return sources.flatMap(({ use, parallelism, splits, routes }) => {
    const reached = new Set(routes.flatMap((route) => targetIds(route.steps)));
    // A source without splits still gets a task, so that its sinks open and commit an empty result.
    const length = Math.max(1, Math.min(parallelism, splits.length));
    return Array.from({ length }, (_, subtaskIndex) => ({
      source: use,
      subtaskIndex,
      splits: splits.filter((_split, index) => index % parallelism === subtaskIndex),
      routes,
      writers: targets.filter((target) => reached.has(target.id)).map(assignWriters),
    }));
  });
}

function targetIds(steps: readonly Step[]): number[] {
  return steps.flatMap((step) => (step.type === "sink" ? step.targetId : targetIds(step.next)));
}
